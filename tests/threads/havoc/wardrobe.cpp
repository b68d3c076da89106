#include "threads/havoc/wardrobe.h"

#include "strength/small_assets.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

constexpr std::size_t kAdditiveEffect = 1, kFileEffect = 2;

// Gamma leaves these as they are.
constexpr std::array<Color, Wardrobe::kMaterials> kColors{{{}, {1, 0, 1}, {0, 1, 1}}};

std::size_t materialOf(const DrawnInstance& drawn) {
  for (std::size_t material = 1; material < kColors.size(); ++material) {
    const auto isItsColor = [&](Vec4 value) { return glm::distance(value, kColors.at(material).rgba()) < 1e-3f; };
    if (std::ranges::any_of(*drawn.material, isItsColor)) return material;
  }
  return 0;
}

Image stripOf(int width) { return {width, 1, std::vector<Pixel>(static_cast<std::size_t>(width))}; }

}  // namespace

bool Wardrobe::Look::matches(const DrawnInstance& drawn) const {
  return drawn.indexCount == indexCount && has(drawn.states, RenderState::AdditiveBlend) == additive &&
         materialOf(drawn) == material;
}

bool Wardrobe::Reloaded::change(int value, std::uint64_t tick) {
  if (tick <= due || value == after) return false;
  *this = {after, value, tick + 2};
  return true;
}

Wardrobe::Wardrobe(World& world) : world_(world), image_(world.materials().createImage(stripOf(1))) {
  detail::WorldState::of(world).assetUpdates.setRules({.repeatable = true, .reload = true});
  meshes_ = {nullptr, world.meshes().box(), world.meshes().load(saveMesh()),
             world.meshes().create(trianglesOf(updatedTriangles_))};
  effects_ = {nullptr, world.effects().unlit(RenderState::AdditiveBlend), world.effects().load(saveEffect())};
  materials_ = {nullptr, world.materials().color(kColors[1]),
                world.materials().create({.color = kColors[2], .colorMap = {image_}})};
}

MeshRenderer Wardrobe::rendererOf(const SceneModel::Object& object) const {
  return {meshes_[object.mesh], effects_[object.effect], materials_[object.material]};
}

Wardrobe::Look Wardrobe::lookOf(const SceneModel::Object& object) const {
  const std::array triangles{0, 12, fileTriangles_.at(world_.tick()), updatedTriangles_};
  return {static_cast<std::uint32_t>(3 * triangles[object.mesh]), object.effect == kAdditiveEffect, object.material,
          object.effect == kFileEffect ? filePasses_.at(world_.tick()) : 1};
}

void Wardrobe::alterSomething(Random& random) {
  const int size = 1 + static_cast<int>(random.below(10));
  switch (random.below(4)) {
    case 0:
      if (fileTriangles_.change(20 + size, world_.tick())) saveMesh();
      return;
    case 1:
      if (filePasses_.change(1 + size % 2, world_.tick())) saveEffect();
      return;
    case 2: world_.meshes().update(meshes_[kUpdatedMesh], trianglesOf(updatedTriangles_ = size)); return;
    default: world_.materials().updateImage(image_, stripOf(size));
  }
}

std::string Wardrobe::saveMesh() const { return folder_.write("mesh.tmesh", tmeshOf(fileTriangles_.after)).string(); }

std::string Wardrobe::saveEffect() const {
  std::string text = R"(float4 tint : DIFFUSE;
float4x4 toClip : WORLDVIEWPROJECTION;
float4 place(float3 position : POSITION) : POSITION { return mul(float4(position, 1), toClip); }
float4 shade() : COLOR { return tint; }
technique Plain {
)";
  for (int pass = 0; pass < filePasses_.after; ++pass)
    text += "pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); }\n";
  return folder_.write("effect.fx", text + "}").string();
}

}  // namespace tercet::test
