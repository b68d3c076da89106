#include "world/look_maker.h"

#include <tercet/assets/effect_manager.h>

#include "effects/builtin_shaders.h"
#include "effects/shader_family.h"
#include "world/animation/deform_features.h"

namespace tercet::detail {
namespace {

unsigned featuresOf(const Material& material) {
  const bool details = material.metalRoughMap.image || material.normalMap.image || material.occlusionMap.image ||
                       material.emissiveMap.image;
  return (material.colorMap.image ? kColorMap : 0u) | (details ? kDetailMaps : 0u) |
         (material.alphaMode == AlphaMode::Mask ? kAlphaMask : 0u);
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

}  // namespace

std::shared_ptr<const Look> LookMaker::make(const MeshRenderer& renderer) {
  auto look = std::make_shared<Look>();
  look->mesh = renderer.mesh;
  look->posed = isPosed(*look->mesh);
  for (const MeshData& part : look->mesh->parts()) {
    const MaterialPtr& material = renderer.material ? renderer.material
                                  : part.material   ? part.material
                                                    : plainMaterial_;
    const EffectPtr effect = renderer.effect ? renderer.effect : material->unlit ? effects_.unlit() : effects_.lit();
    const unsigned features = featuresOf(*material) | deformFeatures(*look->mesh, part) << kDeformShift;
    look->parts.push_back({shaderFor(*effect, features), material, statesOf(*effect, *material)});
  }
  return look;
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

void LookMaker::writeChanged(std::vector<LookRecord>& records) {
  for (const std::uint32_t id : renderers_.retireUnused()) {
    records.push_back({id, nullptr});
    stale_.erase(id);
  }
  for (const std::uint32_t id : stale_) records.push_back({id, make(renderers_[id])});
  stale_.clear();
}

}  // namespace tercet::detail
