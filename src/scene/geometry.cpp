#include <fmt/core.h>
#include <tercet/scene/geometry.h>

#include <algorithm>
#include <cmath>

#include "effects/object_rows.h"
#include "effects/parameter_fit.h"
#include "scene/scene_graph.h"

namespace tercet {
namespace {

const MeshRenderer& rendererAt(const detail::SceneGraph& graph, std::uint32_t slot) {
  return graph.renderers[graph.entry(slot).renderer];
}

// Why an object cannot hold the value beside its `others`, or nothing.
std::string faultOf(const std::string& name, const ParameterValue& value, const ParameterValues& others) {
  if (value.type().kind == ParameterKind::Texture)
    return fmt::format(R"("{}" is a texture, which objects drawn together must share: set it on a material)", name);
  const auto inexact = [](double number) { return std::abs(number) > detail::kLargestObjectInt; };
  if (value.type().kind == ParameterKind::Int && std::ranges::any_of(value.numbers(), inexact))
    return fmt::format(R"(an object's own "{}" can be at most {} either way)", name, detail::kLargestObjectInt);
  std::size_t rows = detail::objectRowsOf(value.type());
  for (const auto& [otherName, other] : others) rows += otherName == name ? 0 : detail::objectRowsOf(other.type());
  if (rows <= detail::kMaxObjectRows) return {};
  return fmt::format(R"(with "{}" an object's own parameters pass the limit of {} vectors)", name,
                     detail::kMaxObjectRows);
}

}  // namespace

MeshRenderer Geometry::renderer() const { return rendererAt(*graph_, slot_); }

void Geometry::setRenderer(const MeshRenderer& renderer) {
  graph_->setRenderer(slot_, renderer.mesh, renderer.effect, renderer.material);
}

void Geometry::setMesh(const MeshPtr& mesh) {
  const MeshRenderer& old = rendererAt(*graph_, slot_);
  graph_->setRenderer(slot_, mesh, old.effect, old.material);
}

void Geometry::setEffect(const EffectPtr& effect) {
  const MeshRenderer& old = rendererAt(*graph_, slot_);
  graph_->setRenderer(slot_, old.mesh, effect, old.material);
}

void Geometry::setMaterial(const MaterialPtr& material) {
  const MeshRenderer& old = rendererAt(*graph_, slot_);
  graph_->setRenderer(slot_, old.mesh, old.effect, material);
}

void Geometry::setColor(Color color) { setMaterial(graph_->materials.color(color)); }

Result<void> Geometry::setParameter(std::string_view name, const ParameterValue& value) {
  // Of the effects of its parts, one that takes the value, or else one that has the name.
  const Effect* chosen = nullptr;
  graph_->renderers.forEachEffect(rendererAt(*graph_, slot_), [&](const Effect& effect) {
    const EffectParameter* found = effect.parameter(name);
    if (!chosen || (found && (detail::fits(value, found->type) || !chosen->parameter(name)))) chosen = &effect;
  });
  if (Result<void> checked = chosen->check(name, value); !checked) return checked;
  const std::string& exactName = chosen->parameter(name)->name;
  if (std::string fault = faultOf(exactName, value, parameters()); !fault.empty())
    return Error{chosen->name(), std::move(fault)};
  graph_->parameters.set(slot_, exactName, value);
  return {};
}

void Geometry::resetParameter(std::string_view name) {
  graph_->parameters.reset(slot_, name);
  graph_->renderers.forEachEffect(rendererAt(*graph_, slot_), [&](const Effect& effect) {
    if (const EffectParameter* found = effect.parameter(name)) graph_->parameters.reset(slot_, found->name);
  });
}

const ParameterValues& Geometry::parameters() const { return graph_->parameters.of(slot_); }

}  // namespace tercet
