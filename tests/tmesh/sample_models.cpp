#include "tmesh/sample_models.h"

#include <fmt/format.h>

#include <span>
#include <type_traits>

namespace tercet::test {
namespace {

using detail::ModelData;

ImagePtr imageOf(int width, int height, const std::function<std::uint32_t(std::uint32_t)>& rgbaAt) {
  Image image{width, height};
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(width * height); ++i) {
    const std::uint32_t rgba = rgbaAt(i);
    const auto byte = [rgba](int shift) { return static_cast<std::uint8_t>(rgba >> shift); };
    image.pixels.push_back({byte(24), byte(16), byte(8), byte(0)});
  }
  return std::make_shared<const Image>(std::move(image));
}

// Its images come out raw, as differences, and as plain zstd.
MaterialPtr materialWithEverything() {
  const ImagePtr tiny = imageOf(1, 2, [](std::uint32_t i) { return 0x10203040 + i; });
  const ImagePtr ramp = imageOf(16, 16, [](std::uint32_t i) { return i * 0x01030507; });
  const ImagePtr flat = imageOf(32, 8, [](std::uint32_t) { return 0x8080ffff; });
  return std::make_shared<const Material>(
      Material{.name = "laqué",
               .color = {0.1f, 0.2f, 0.3f, 0.4f},
               .metallic = 0.5f,
               .roughness = 0.6f,
               .specular = 0.7f,
               .emissive = {2, 3, 4},
               .alphaMode = AlphaMode::Mask,
               .alphaCutoff = 0.25f,
               .twoSided = true,
               .unlit = true,
               .castsShadow = false,
               .colorMap = {ramp, {Wrap::Clamp, Wrap::Mirror, false, true}, 1, {1, 2}, {3, 4}, 5},
               .metalRoughMap = {tiny, {.mipmaps = false}},
               .normalMap = {flat},
               .occlusionMap = {tiny},
               .emissiveMap = {ramp},
               .normalScale = 0.8f,
               .occlusionStrength = 0.9f,
               .variables = {{"glow", {1, 2, 3, 4}}, {"wear", {5, 0, 0, 0}}}});
}

MeshData partWithEverything() {
  return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0.5f}},
          .normals = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
          .tangents = {{1, 0, 0, 1}, {0, 0, 1, 1}, {0, 1, 0, -1}, {1, 0, 0, -1}},
          .uv0 = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
          .uv1 = {{2, 2}, {3, 2}, {2, 3}, {3, 3}},
          .colors = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1, 0.5f}},
          .indices = {0, 1, 2, 2, 1, 3},
          .material = materialWithEverything(),
          .jointWeights = {{0, 1}, {0, 0}, {1, 1}, {0, 0}, {1, 0.75f}, {0, 0.25f}, {0, 0.5f}, {1, 0.5f}},
          .dualQuaternion = {0, 0.25f, 0.5f, 1},
          .morphTargets = {{"smile", std::vector(4, Vec3(1, 2, 3)), std::vector(4, Vec3(0.5f, 0, 0)),
                            std::vector(4, Vec3(0, 0.5f, 0))},
                           {"rest"}},
          .detailLevels = {{{0, 1, 3}, 0.5f}}};
}

AnimationClip clipWithEverything() {
  using Property = AnimationTrack::Property;
  using Interpolation = AnimationTrack::Interpolation;
  return {"wave",
          0.5f,
          2,
          {{1, Property::Position, Interpolation::Linear, {0, 2}, {0, 0, 0, 1, 2, 3}},
           {2, Property::Scale, Interpolation::Step, {1}, {2, 2, 2}},
           {2, Property::Rotation, Interpolation::Cubic, {0, 1}, {0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0,  //
                                                                  0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}},
           {0, Property::MorphWeights, Interpolation::Linear, {0, 1}, {0, 1, 1, 0}}}};
}

class Speller {
 public:
  std::string text;

  template <class... Values>
  void line(const Values&... values) {
    (add(values), ...);
    text += '\n';
  }

 private:
  template <class T>
  void add(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    text +=
        fmt::format("{:02x} ", fmt::join(std::span(reinterpret_cast<const std::uint8_t*>(&value), sizeof value), ""));
  }
  template <class T>
  void add(const std::vector<T>& values) {
    text += '[';
    for (const T& value : values) add(value);
    text += "] ";
  }
  template <class T>
  void add(const std::shared_ptr<const T>& pointer) {
    if (pointer) add(*pointer);
    text += "; ";
  }
  void add(const std::string& name) { text += fmt::format("\"{}\" ", name); }
  void add(const ShaderVariables& variables) {
    for (const auto& [name, value] : variables) line(name, value);
  }
  void add(const Image& image) {
    const std::string_view pixels(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * 4);
    line(image.width, image.height, std::hash<std::string_view>()(pixels));
  }
  void add(const TextureMap& map) {
    const auto& [a, b, c, d, e, f] = map;
    line(a, b, c, d, e, f);
  }
  void add(const Material& material) {
    const auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, effect, parameters] = material;
    line(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, effect != nullptr, parameters.size());
  }
  void add(const MeshData& part) {
    const auto& [a, b, c, d, e, f, g, h, i, j, k, l, m] = part;
    line(a, b, c, d, e, f, g, h, i, j, k, l, m);
  }
  void add(const MorphTarget& target) {
    const auto& [a, b, c, d] = target;
    line(a, b, c, d);
  }
  void add(const DetailLevel& level) {
    const auto& [a, b] = level;
    line(a, b);
  }
  void add(const ModelNode& node) {
    const auto& [a, b, c, d, e, f, g, h, i] = node;
    line(a, b, c, d, e, f, g, h, i);
  }
  void add(const Skin& skin) {
    const auto& [a, b] = skin;
    line(a, b);
  }
  void add(const AnimationClip& clip) {
    const auto& [a, b, c, d] = clip;
    line(a, b, c, d);
  }
  void add(const AnimationTrack& track) {
    const auto& [a, b, c, d, e] = track;
    line(a, b, c, d, e);
  }
  void add(const ModelLight& light) {
    const auto& [a, b, c, d, e, f] = light;
    line(a, b, c, d, e, f);
  }
  void add(const Lens& lens) {
    const auto& [a, b, c, d] = lens;
    line(a, b, c, d);
  }
  void add(const detail::Extras& extras) { line(extras.json); }
};

}  // namespace

ModelData modelWithEverything() {
  ModelData model;
  model.meshes = {{partWithEverything()},
                  {{.positions = {{0, 0, 0}, {0, 2, 0}}, .topology = Topology::Lines},
                   {.positions = {{3, 0, 0}}, .topology = Topology::Points}},
                  {{.positions = {{3, 0, 0}}, .topology = Topology::Points}}};
  model.nodes = {
      {.name = "body", .mesh = 0, .skin = 0, .morphWeights = {0.5f, 0.25f}},
      {.name = "hip", .parent = 0, .transform = {{1, 2, 3}, Quat(0.1f, 0.5f, 0.7f, -0.5f), {4, 5, -6}}, .light = 1},
      {.name = "knee", .parent = 1, .light = 0, .camera = 1},
      {.name = "guide", .mesh = 1, .camera = 0, .visible = false}};
  model.nodeExtras = {{}, {R"({"class": "relay"})"}, {}, {}};
  model.sceneExtras = {R"({"solid": false})"};
  model.skins = {{{1, 2}, {Mat4(1), Transform{.position = {0, -1, 0}}.matrix()}}};
  model.animations = {clipWithEverything(), {"still"}};
  model.lights = {{ModelLight::Kind::Spot, {1, 0.5f, 0.25f}, 3, 9, 0.25f, 0.5f}, {ModelLight::Kind::Ambient}};
  model.cameras = {{false, 1, 0.5f, 50}, {true, 4, 0, 20}};
  return model;
}

MeshData sheet(std::uint32_t cells, const std::function<Vec3(Vec2)>& point) {
  MeshData part;
  for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const Vec2 uv = Vec2(i % (cells + 1), i / (cells + 1)) / static_cast<float>(cells), du(0.01f, 0), dv(0, 0.01f);
    part.positions.push_back(point(uv));
    part.normals.push_back(
        glm::normalize(glm::cross(point(uv + du) - point(uv - du), point(uv + dv) - point(uv - dv))));
    part.uv0.push_back(uv);
  }
  for (std::uint32_t quad = 0; quad < cells * cells; ++quad) {
    const std::uint32_t low = quad + quad / cells, high = low + cells + 1;
    part.indices.insert(part.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
  }
  return part;
}

ModelData modelOf(std::vector<MeshData> parts) {
  ModelData model;
  model.meshes.push_back(std::move(parts));
  model.nodes.push_back({.mesh = 0});
  return model;
}

std::string spelledOut(const ModelData& model) {
  const auto& [meshes, nodes, nodeExtras, sceneExtras, skins, animations, lights, cameras, files, warnings] = model;
  Speller speller;
  speller.line(meshes, nodes, nodeExtras, sceneExtras, skins, animations, lights, cameras);
  return speller.text;
}

std::string spelledOut(const MaterialPtr& material) {
  Speller speller;
  speller.line(material);
  return speller.text;
}

}  // namespace tercet::test
