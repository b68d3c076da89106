// The commands that change materials and the parameters of effects.
#include <fmt/core.h>

#include "assets/material_maps.h"
#include "core/text.h"
#include "edits/commands.h"
#include "edits/edit_values.h"
#include "levels/asset_words.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

Result<Ref<Geometry>> drawnObject(ObjectId id, const Changes& changes) {
  const Result<Ref<Spatial>> object = changes.successors.require(id);
  if (!object) return object.error();
  if (const Ref<Geometry> drawn = object.value().as<Geometry>()) return drawn;
  return Error{.cause = shortLabel(*object.value()) + " is not something that is drawn"};
}

template <class T>
Result<void> assignChecked(T& field, const EditValue& given, const ValueType& type, const Changes& changes) {
  const Result<Value> value = resolveValue(given, ValueKind::None, changes.successors);
  const Result<Value> converted = value ? type.convert(value.value()) : value;
  if (!converted) return converted.error();
  field = converted.value().template as<T>();
  return {};
}

Result<void> setMaterialField(Material& material, std::string_view key, const EditValue& value,
                              const Changes& changes) {
  for (const auto& [name, member] : kMaterialColors) {
    if (sameIgnoringCase(key, name)) return assignChecked(material.*member, value, valueTypeOf<Color>(), changes);
  }
  for (const auto& [name, member] : kMaterialNumbers) {
    if (sameIgnoringCase(key, name)) return assignChecked(material.*member, value, valueTypeOf<float>(), changes);
  }
  for (const auto& [name, member] : kMaterialFlags) {
    if (sameIgnoringCase(key, name)) return assignChecked(material.*member, value, valueTypeOf<bool>(), changes);
  }
  if (sameIgnoringCase(key, "alphaMode")) {
    ValueType modes{.kind = ValueKind::Int};
    for (const std::string_view word : kAlphaModeWords) modes.choices.emplace_back(word, modes.choices.size());
    return assignChecked(material.alphaMode, value, modes, changes);
  }
  for (const MaterialMap& map : kMaterialMaps) {
    if (!sameIgnoringCase(key, map.name)) continue;
    const Result<ImagePtr> image = resolveImage(value, changes.world);
    if (!image) return image.error();
    (material.*map.member).image = image.value();
    return {};
  }
  return Error{.cause = fmt::format("a material has no value \"{}\"", key)};
}

std::vector<Ref<Spatial>> usersOf(const MaterialPtr& material, World& world) {
  const SceneGraph& graph = WorldState::of(world).graph;
  std::vector<Ref<Spatial>> users;
  for (std::uint32_t slot = 0; slot < graph.slotCount(); ++slot) {
    if (graph.alive(slot) && graph.renderers[graph.entry(slot).renderer].material == material)
      users.emplace_back(graph.object(slot));
  }
  return users;
}

Result<void> giveMaterial(const Ref<Geometry>& object, Material values, bool forEveryUser, Changes& changes) {
  const MaterialPtr old = object->material();
  return changes.make(
      change::Materials{forEveryUser && old ? usersOf(old, changes.world) : std::vector<Ref<Spatial>>{object},
                        changes.world.materials().create(std::move(values))});
}

}  // namespace

Material shownMaterial(const Geometry& object) {
  const MeshRenderer look = object.renderer();
  if (look.material) return *look.material;
  const bool meshHasOne = look.mesh && !look.mesh->parts().empty() && look.mesh->parts()[0].material;
  return meshHasOne ? *look.mesh->parts()[0].material : Material();
}

Result<std::string> carryOut(const edit::SetMaterialValue& command, Changes& changes) {
  const Result<Ref<Geometry>> object = drawnObject(command.object, changes);
  if (!object) return object.error();
  Material values = shownMaterial(*object.value());
  Result<void> step = setMaterialField(values, command.key, command.value, changes);
  if (step) step = giveMaterial(object.value(), std::move(values), command.forEveryUser, changes);
  if (!step) return step.error();
  return fmt::format("Set {} of {}", command.key, shortLabel(*object.value()));
}

Result<std::string> carryOut(const edit::SetParameter& command, Changes& changes) {
  const Result<Ref<Geometry>> object = drawnObject(command.object, changes);
  if (!object) return object.error();
  const auto* numbers = std::get_if<std::vector<double>>(&command.value);
  if (!numbers || numbers->empty() || numbers->size() > 4) return Error{.cause = "expected one to four numbers"};
  Material values = shownMaterial(*object.value());
  std::ranges::copy(*numbers, &(values.variables[command.name] = Vec4(0)).x);
  const bool forEveryUser = command.scope == edit::SetParameter::Scope::MaterialForEveryUser;
  if (const Result<void> given = giveMaterial(object.value(), std::move(values), forEveryUser, changes); !given)
    return given.error();
  return fmt::format("Set {} of {}", command.name, shortLabel(*object.value()));
}

}  // namespace tercet::detail
