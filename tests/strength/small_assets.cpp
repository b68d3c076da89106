#include "strength/small_assets.h"

#include "assets/tmesh/tmesh.h"
#include "core/text.h"

namespace tercet::test {

MeshData trianglesOf(int count) {
  MeshData data;
  for (int i = 1; i <= count; ++i) {
    const float reach = 0.1f * static_cast<float>(i);
    data.positions.insert(data.positions.end(), {{-reach, -reach, 0}, {reach, -reach, 0}, {0, reach, 0}});
  }
  return data;
}

std::string tmeshOf(int triangles) {
  detail::ModelData model;
  model.meshes = {{trianglesOf(triangles)}};
  model.nodes = {{.mesh = 0}};
  return std::string(detail::asText(detail::encodeTmesh(model)));
}

std::string wavOf(int milliseconds) {
  constexpr int kRate = 8000;
  const int samples = kRate * milliseconds / 1000;
  const auto word = [](int value) {
    return std::string{static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
                       static_cast<char>(value >> 24)};
  };
  constexpr int kPcmInOneChannel = 0x10001, kOneByteOfEightBits = 0x80001;
  std::string file = "RIFF" + word(36 + samples) + "WAVEfmt " + word(16) + word(kPcmInOneChannel) + word(kRate) +
                     word(kRate) + word(kOneByteOfEightBits) + "data" + word(samples);
  for (int i = 0; i < samples; ++i) file.push_back(static_cast<char>(i % 20 < 10 ? 96 : 160));
  return file;
}

MeshPtr noddingMesh(World& world) {
  const AnimationTrack track{.times = {0, 0.05f}, .values = {0, 0, 0, 0, 1, 0}};
  return world.meshes()
      .createModel({.meshes = {{trianglesOf(1)}}, .nodes = {{.mesh = 0}}, .animations = {{"nod", 0, 0.05f, {track}}}})
      ->animated();
}

}  // namespace tercet::test
