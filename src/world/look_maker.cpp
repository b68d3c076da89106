#include "world/look_maker.h"

#include <tercet/assets/effect_manager.h>

#include "assets/caching.h"
#include "effects/builtin_shaders.h"
#include "effects/shader_family.h"
#include "world/animation/deform_features.h"

namespace tercet::detail {
namespace {

unsigned featuresOf(const Material& material, const BaseMesh& mesh, const MeshData& part) {
  const bool details = material.metalRoughMap.image || material.normalMap.image || material.occlusionMap.image ||
                       material.emissiveMap.image;
  return (material.colorMap.image ? kColorMap : 0u) | (details ? kDetailMaps : 0u) |
         (material.alphaMode == AlphaMode::Mask ? kAlphaMask : 0u) | deformFeatures(mesh, part) << kDeformShift;
}

// The effect's states, with what the material asks for on top.
RenderState statesOf(const Effect& effect, const Material& material) {
  RenderState states = effect.states();
  if (material.twoSided) states = states | RenderState::TwoSided;
  if (material.alphaMode == AlphaMode::Blend && !has(states, RenderState::AlphaBlend | RenderState::AdditiveBlend)) {
    states = (states | RenderState::AlphaBlend) & ~RenderState::DepthWrite;
  }
  return states;
}

bool drawsWith(const MeshRenderer& renderer, const Effect& effect) {
  return renderer.effect && &ShaderFamily::of(*renderer.effect) == &ShaderFamily::of(effect);
}

}  // namespace

std::shared_ptr<const Look> LookMaker::make(const MeshRenderer& renderer) {
  auto look = std::make_shared<Look>();
  look->mesh = renderer.mesh;
  look->posed = isPosed(*look->mesh);
  for (const MeshData& part : look->mesh->parts()) {
    const MaterialPtr material = withLatestImages(materialOf(renderer, part));
    const EffectPtr effect = renderer.effect ? renderer.effect : material->unlit ? effects_.unlit() : effects_.lit();
    const unsigned features = featuresOf(*material, *look->mesh, part);
    look->parts.push_back({shaderFor(*effect, features), material, statesOf(*effect, *material)});
  }
  return look;
}

const MaterialPtr& LookMaker::materialOf(const MeshRenderer& renderer, const MeshData& part) const {
  return renderer.material ? renderer.material : part.material ? part.material : plainMaterial_;
}

// Looks that share a material share its copy too, so that they are still drawn together.
MaterialPtr LookMaker::withLatestImages(const MaterialPtr& material) {
  MaterialVersion version{material.get(), {}};
  bool outdated = false;
  for (std::size_t i = 0; i < version.second.size(); ++i) {
    const ImagePtr& image = (*material.*kMaterialMaps[i].member).image;
    version.second[i] = renderers_.latest(image).get();
    outdated |= version.second[i] != image.get();
  }
  if (!outdated) return material;
  return findOrMake(withLatestImages_, version, [&] {
    // The copy holds the original, whose address is part of its key.
    const auto both = std::make_shared<std::pair<MaterialPtr, Material>>(material, *material);
    for (const MaterialMap& map : kMaterialMaps) {
      (both->second.*map.member).image = renderers_.latest((*material.*map.member).image);
    }
    return MaterialPtr(both, &both->second);
  });
}

// An effect that compiled when it was loaded may still clash with what the world has since added.
std::shared_ptr<const Shader> LookMaker::shaderFor(const Effect& effect, unsigned features) {
  const auto shader = ShaderFamily::of(effect).shader(features, worldHlsl_);
  if (shader) return shader.value();
  if (const std::string message = shader.error().message(); warned_.insert(message).second) warn(message);
  return ShaderFamily("placeholder", std::string(builtinShader("placeholder.hlsl"))).shader(features).value();
}

void LookMaker::setWorldHlsl(HlslPart part, std::string_view text) {
  std::string& held = hlslParts_[static_cast<std::size_t>(part)];
  if (held == text) return;
  held = text;
  worldHlsl_ = hlslParts_[0] + hlslParts_[1];
  refreshIf([](const MeshRenderer&) { return true; });
}

void LookMaker::refreshIf(const std::function<bool(const MeshRenderer&)>& stale) {
  renderers_.forEachAnnounced([&](std::uint32_t id) {
    if (stale(renderers_[id])) stale_.insert(id);
  });
}

void LookMaker::refreshUsersOf(const Effect& effect) {
  refreshIf([&](const MeshRenderer& renderer) { return drawsWith(renderer, effect); });
}

std::vector<unsigned> LookMaker::featuresInUse(const Effect& effect) const {
  std::set<unsigned> features;
  renderers_.forEachAnnounced([&](std::uint32_t id) {
    const MeshRenderer& renderer = renderers_[id];
    if (!drawsWith(renderer, effect)) return;
    for (const MeshData& part : renderer.mesh->parts())
      features.insert(featuresOf(*materialOf(renderer, part), *renderer.mesh, part));
  });
  return {features.begin(), features.end()};
}

void LookMaker::writeChanged(std::vector<LookRecord>& records) {
  for (const std::uint32_t id : renderers_.retireUnused()) {
    records.push_back({id, nullptr});
    stale_.erase(id);
  }
  for (const std::uint32_t id : stale_) records.push_back({id, make(renderers_[id])});
  stale_.clear();
}

}  // namespace tercet::detail
