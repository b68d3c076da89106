// Reads any bytes as a .tmesh, and puts a model that is accepted through what the engine would do with it.
// tests/tmesh/version_1.tmesh is a good first input.
#include "assets/tmesh/tmesh.h"

#include <tercet/assets/asset_root.h>
#include <tercet/assets/mesh_manager.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "assets/animation/still_pose.h"
#include "assets/material_maps.h"
#include "assets/tmesh/checksums.h"
#include "assets/tmesh/layout.h"
#include "core/files.h"
#include "import/optimize/optimize_model.h"

using namespace tercet;
using namespace tercet::detail;

namespace {

// A model within the limits may still take seconds under the sanitizers, which would only slow the search.
constexpr std::size_t kMostWork = 100'000;

// A mutation that adds or removes bytes would otherwise never pass the directory. The section that takes up the
// difference is chosen by the input.
void mendSizes(std::span<std::byte> file) {
  tmesh::Header header;
  if (file.size() < sizeof header) return;
  std::memcpy(&header, file.data(), sizeof header);
  if (header.sections == 0 || header.sections > tmesh::kMaxSections || file.size() < firstSectionAt(header)) return;
  std::vector<tmesh::SectionEntry> entries(header.sections);
  std::memcpy(entries.data(), &file[sizeof header], entries.size() * sizeof entries[0]);
  std::uint64_t end = firstSectionAt(header);
  for (const tmesh::SectionEntry& entry : entries) end += entry.size;
  entries[static_cast<std::size_t>(file[directoryEnd(header)]) % entries.size()].size += file.size() - end;
  std::memcpy(&file[sizeof header], entries.data(), entries.size() * sizeof entries[0]);
}

std::size_t workIn(const ModelData& model) {
  std::size_t work = 0;
  for (const std::vector<MeshData>& parts : model.meshes) {
    for (const MeshData& part : parts) {
      work += (1 + part.positions.size() + part.indices.size()) * model.nodes.size();
      for (const MaterialMap& slot : kMaterialMaps) {
        const ImagePtr image = part.material ? ((*part.material).*slot.member).image : nullptr;
        if (image) work += image->pixels.size();
      }
    }
  }
  return work;
}

void pose(const ModelData& model) {
  stillPose(model, nullptr, 0);
  for (const AnimationClip& clip :
       std::span(model.animations).first(std::min<std::size_t>(model.animations.size(), 3))) {
    for (const float time : {clip.start, clip.start + clip.duration() / 3, clip.end + 1}) stillPose(model, &clip, time);
  }
}

// The manager wants a file that exists; the importer never opens it.
void load(const ModelData& data) {
  static const AssetRoot root(fromUtf8(__FILE__).parent_path());
  MeshManager meshes(root, [&](const std::filesystem::path&) { return Result<ModelData>(data); });
  const ModelPtr model = meshes.tryLoadModel("tmesh.cpp").value();
  static_cast<void>(model->bounds());
  static_cast<void>(model->merged());
}

// value() stops the program if what was written cannot be read.
void convertAgain(ModelData model) {
  optimizeModel(model);
  static_cast<void>(readTmesh(encodeTmesh(model, /*longArrayBytes=*/1024), "converted").value());
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::span<const std::byte> given = std::as_bytes(std::span(data, size));
  static_cast<void>(readTmesh(given, "unmended"));

  std::vector<std::byte> file(given.begin(), given.end());
  mendSizes(file);
  tmesh::writeChecksums(file);
  Result<ModelData> model = readTmesh(file, "mended");
  if (!model || workIn(model.value()) > kMostWork) return 0;
  pose(model.value());
  load(model.value());
  convertAgain(std::move(model).value());
  return 0;
}
