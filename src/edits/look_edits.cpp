// The commands that change materials and the parameters of effects.
#include <fmt/core.h>

#include <algorithm>

#include "assets/material_maps.h"
#include "core/text.h"
#include "edits/commands.h"
#include "edits/edit_values.h"
#include "levels/asset_words.h"
#include "levels/parameter_notation.h"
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
    return assignChecked(material.alphaMode, value, alphaModeType(), changes);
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

Result<ParameterValue> parameterValueOf(const EditValue& given, const EffectParameter& parameter, World& world) {
  const ParameterType& type = parameter.type;
  if (type.kind == ParameterKind::Texture) {
    const Result<ImagePtr> image = resolveImage(given, world);
    if (!image) return image.error();
    return ParameterValue(image.value());
  }
  const auto* numbers = std::get_if<std::vector<double>>(&given);
  const auto suits = [&](double number) { return suitsKind(number, type.kind); };
  if (numbers && numbers->size() == type.size() && std::ranges::all_of(*numbers, suits))
    return ParameterValue(type, *numbers);
  if (const auto* color = std::get_if<Color>(&given); color && valueTypeOf<Color>().convert(*color))
    return ParameterValue(*color);
  return Error{.cause =
                   fmt::format("\"{}\" takes the {} finite numbers of a {}", parameter.name, type.size(), type.name())};
}

struct ParameterSetting {
  std::string name;                     // as the effect spells it
  std::optional<ParameterValue> value;  // none takes it away
};

Result<ParameterSetting> settingFor(const EffectPtr& effect, const std::string& name, const EditValue& given,
                                    World& world) {
  if (std::holds_alternative<std::monostate>(given)) return ParameterSetting{name, std::nullopt};
  if (!effect) return Error{.cause = "neither it nor its material has an effect"};
  const EffectParameter* parameter = effect->parameter(name);
  if (!parameter) return effect->check(name, {}).error();
  const Result<ParameterValue> value = parameterValueOf(given, *parameter, world);
  const Result<void> checked = value ? effect->check(name, value.value()) : value.error();
  if (!checked) return checked.error();
  return ParameterSetting{parameter->name, value.value()};
}

Result<void> setOnObject(const Ref<Geometry>& object, const std::string& name,
                         const std::optional<ParameterValue>& value, Changes& changes) {
  change::Parameters before{object, object->parameters()};
  if (!value) object->resetParameter(name);
  if (Result<void> set = value ? object->setParameter(name, *value) : Result<void>(); !set) return set;
  if (before.values != object->parameters()) changes.inverses.emplace_back(std::move(before));
  return {};
}

Result<void> setOnMaterial(const Ref<Geometry>& object, const std::string& name,
                           const std::optional<ParameterValue>& value, edit::SetParameter::Scope scope,
                           Changes& changes) {
  Material values = shownMaterial(*object);
  if (values.parameters.erase(name) == 0 && !value) return {};
  if (value) values.parameters.emplace(name, *value);
  return giveMaterial(object, std::move(values), scope == edit::SetParameter::Scope::MaterialForEveryUser, changes);
}

}  // namespace

ValueType alphaModeType() {
  ValueType type{.kind = ValueKind::Int};
  for (const std::string_view word : kAlphaModeWords) type.choices.emplace_back(word, type.choices.size());
  return type;
}

EffectPtr shownEffect(const Geometry& object) {
  return object.effect() ? object.effect() : shownMaterial(object).effect;
}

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
  const Result<ParameterSetting> setting =
      settingFor(shownEffect(*object.value()), command.name, command.value, changes.world);
  if (!setting) return setting.error();
  const auto& [name, value] = setting.value();
  const Result<void> set = command.scope == edit::SetParameter::Scope::Object
                               ? setOnObject(object.value(), name, value, changes)
                               : setOnMaterial(object.value(), name, value, command.scope, changes);
  if (!set) return set.error();
  return fmt::format("Set {} of {}", name, shortLabel(*object.value()));
}

Result<std::string> carryOut(const edit::SetScreenEffect& command, Changes& changes) {
  const Ref<Camera> camera = changes.successors.find(command.camera).as<Camera>();
  if (!camera) return Error{.cause = "there is no such camera"};
  const Result<Value> given = resolveValue(command.effect, ValueKind::Effect, changes.successors);
  const Result<Value> checked = given ? valueTypeOf<EffectPtr>().convert(given.value()) : given;
  if (!checked) return checked.error();
  std::vector<ScreenEffect> effects = camera->screenEffects();
  const auto effect = checked.value().as<EffectPtr>();
  if (effect && command.index == effects.size()) effects.emplace_back();
  if (command.index >= effects.size()) return Error{.cause = "there is no such screen effect"};

  ScreenEffect& changed = effects[command.index];
  changed.effect = effect;
  std::erase_if(changed.parameters, [&](const auto& old) { return effect && !effect->check(old.first, old.second); });
  if (!effect) effects.erase(effects.begin() + command.index);
  if (const Result<void> set = changes.make(change::ScreenEffects{camera, std::move(effects)}); !set)
    return set.error();
  return "Change the screen effects of " + shortLabel(*camera);
}

Result<std::string> carryOut(const edit::SetScreenParameter& command, Changes& changes) {
  const Ref<Camera> camera = changes.successors.find(command.camera).as<Camera>();
  if (!camera || command.index >= camera->screenEffects().size())
    return Error{.cause = "there is no such screen effect"};
  std::vector<ScreenEffect> effects = camera->screenEffects();
  ScreenEffect& changed = effects[command.index];
  const Result<ParameterSetting> setting = settingFor(changed.effect, command.name, command.value, changes.world);
  if (!setting) return setting.error();
  const auto& [name, value] = setting.value();
  changed.parameters.erase(name);
  if (value) changed.parameters.emplace(name, *value);
  if (const Result<void> set = changes.make(change::ScreenEffects{camera, std::move(effects)}); !set)
    return set.error();
  return fmt::format("Set {} of {}", name, shortLabel(*camera));
}

}  // namespace tercet::detail
