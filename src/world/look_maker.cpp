#include "world/look_maker.h"

#include <tercet/assets/effect_manager.h>

#include "assets/caching.h"
#include "world/animation/deform_features.h"
#include "world/look_passes.h"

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

// Any mesh can be drawn as its corners.
bool canFeed(Topology topology, GeometryInput input) {
  if (input == GeometryInput::Lines) return topology == Topology::Lines;
  if (input == GeometryInput::Triangles) return topology == Topology::Triangles;
  return input != GeometryInput::WithNeighbours;
}

bool sameShaders(const Effect& a, const Effect& b) { return &ShaderFamily::of(a) == &ShaderFamily::of(b); }

}  // namespace

LookMaker::LookMaker(RendererTable& renderers, EffectManager& effects)
    : renderers_(renderers), placeholder_(ShaderFamily::builtIn("placeholder")) {
  renderers.setBuiltInEffects(effects.lit(), effects.unlit());
}

std::shared_ptr<const Look> LookMaker::make(const MeshRenderer& renderer) {
  auto look = std::make_shared<Look>();
  look->mesh = renderer.mesh;
  look->posed = isPosed(*look->mesh);
  std::uint32_t number = 0;
  for (const MeshData& part : look->mesh->parts()) {
    const MaterialPtr material = withLatestImages(materialOf(renderer, part));
    const Effect& effect = renderers_.effectOf(renderer, part.material.get());
    ShaderPasses passes = passesFor(effect, formFor(renderer, part));
    if (std::erase_if(passes, [&](const auto& pass) { return !canFeed(part.topology, pass->geometryInput); }) > 0) {
      warnOnce(
          Error{effect.name(), "a pass is left out, since its geometry shader takes primitives that the mesh lacks"}
              .message());
    }
    appendPasses({.material = material,
                  .states = statesOf(effect, *material),
                  .meshPart = number++,
                  .castsShadow = material->castsShadow && part.topology == Topology::Triangles,
                  .standInMaterial = material == plainMaterial_},
                 passes, look->parts);
  }
  return look;
}

ShaderForm LookMaker::formFor(const MeshRenderer& renderer, const MeshData& part) const {
  const Material& material = *materialOf(renderer, part);
  ShaderForm form = formFor(renderers_.effectOf(renderer, part.material.get()), material);
  form.features = featuresOf(material, *renderer.mesh, part);
  for (const auto& [name, value] : renderer.mesh->variables()) form.given.insert(name);
  return form;
}

ShaderForm LookMaker::formFor(const Effect& effect, const Material& material) const {
  ShaderForm form = ShaderFamily::formOf(effect);
  form.world = worldHlsl_;
  if (ShaderFamily::of(effect).placeholder) return form;

  for (const auto& [name, value] : material.variables) form.given.insert(name);

  // A material that has been given another effect than its own is not expected to suit it.
  const bool meant = !material.effect || sameShaders(*material.effect, effect);
  for (const auto& [name, value] : material.parameters) {
    if (const Result<void> checked = effect.check(name, value)) {
      form.given.insert(effect.parameter(name)->name);
    } else if (meant) {
      warnOnce(checked.error().message() + "; the material's value is ignored");
    }
  }
  return form;
}

const MaterialPtr& LookMaker::materialOf(const MeshRenderer& renderer, const MeshData& part) const {
  return renderer.material ? renderer.material : part.material ? part.material : plainMaterial_;
}

// Looks that share a material share its copy too, so that they are still drawn together.
MaterialPtr LookMaker::withLatestImages(const MaterialPtr& material) {
  MaterialVersion version{material.get(), {}};
  bool outdated = false;
  forEachImage(*material, [&](const ImagePtr& image) {
    outdated |= version.second.emplace_back(renderers_.latest(image).get()) != image.get();
  });
  if (!outdated) return material;
  return findOrMake(withLatestImages_, version, [&] {
    // The copy holds the original, whose address is part of its key.
    const auto both = std::make_shared<std::pair<MaterialPtr, Material>>(material, *material);
    for (const MaterialMap& map : kMaterialMaps) {
      (both->second.*map.member).image = renderers_.latest((*material.*map.member).image);
    }
    for (auto& [name, value] : both->second.parameters) {
      if (value.texture()) value = renderers_.latest(value.texture());
    }
    return MaterialPtr(both, &both->second);
  });
}

// An effect that compiled when it was loaded may still clash with what the world has since added.
ShaderPasses LookMaker::passesFor(const Effect& effect, const ShaderForm& form) {
  ShaderFamily& family = ShaderFamily::of(effect);
  if (!family.placeholder) {
    const Result<ShaderPasses> passes = family.passes(form);
    if (passes) return passes.value();
    warnOnce(passes.error().message());
  }
  return placeholder_->passes({.features = form.features}).value();
}

void LookMaker::warnOnce(const std::string& message) const {
  if (warned_.insert(message).second) warn(message);
}

void LookMaker::readPerObject(const MeshRenderer& renderer, const ParameterValues& values) {
  if (!renderer.mesh) return;
  renderers_.forEachEffect(renderer, [&](const Effect& effect) {
    std::set<std::string>& read = ShaderFamily::of(effect).perObject;
    const std::size_t before = read.size();
    for (const auto& [name, value] : values) {
      if (!read.contains(name) && effect.parameter(name)) read.insert(name);
    }
    if (read.size() != before) refreshUsersOf(effect);
  });
}

void LookMaker::setWorldHlsl(HlslPart part, std::string_view text) {
  std::string& held = hlslParts_[static_cast<std::size_t>(part)];
  if (held == text) return;
  held = text;
  worldHlsl_ = hlslParts_[0] + hlslParts_[1];
  refreshIf([](const MeshRenderer&) { return true; });
}

void LookMaker::refresh(std::span<const std::uint32_t> ids) {
  ++refreshes_;
  stale_.insert(ids.begin(), ids.end());
}

void LookMaker::refreshIf(const std::function<bool(const MeshRenderer&)>& stale) {
  ++refreshes_;
  renderers_.forEachAnnounced([&](std::uint32_t id) {
    if (stale(renderers_[id])) stale_.insert(id);
  });
}

void LookMaker::refreshUsersOf(const Effect& effect) {
  refreshIf([&](const MeshRenderer& renderer) {
    bool uses = false;
    renderers_.forEachEffect(renderer, [&](const Effect& used) { uses |= sameShaders(used, effect); });
    return uses;
  });
}

std::vector<ShaderForm> LookMaker::formsInUse(const Effect& effect) const {
  std::set<ShaderForm> forms;
  renderers_.forEachAnnounced([&](std::uint32_t id) {
    const MeshRenderer& renderer = renderers_[id];
    for (const MeshData& part : renderer.mesh->parts()) {
      if (!sameShaders(renderers_.effectOf(renderer, part.material.get()), effect)) continue;
      ShaderForm form = formFor(renderer, part);
      form.perObject = ShaderFamily::of(effect).perObject;
      forms.insert(std::move(form));
    }
  });
  return {forms.begin(), forms.end()};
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
