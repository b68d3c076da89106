#include <fmt/core.h>

#include <algorithm>

#include "assets/material_maps.h"
#include "debugger/inspector/sections.h"
#include "debugger/widgets.h"
#include "edits/commands.h"
#include "edits/edit_values.h"
#include "effects/parameter_fit.h"
#include "levels/asset_words.h"

namespace tercet::detail {
namespace {

const ParameterValue* fittingValue(const ParameterValues& values, const EffectParameter& parameter) {
  const auto found = values.find(parameter.name);
  return found != values.end() && fits(found->second, parameter.type) ? &found->second : nullptr;
}

// Its faults and its techniques. Gives the effect with the technique that the user has chosen.
std::optional<EditValue> effectRows(const EffectPtr& effect, World& world) {
  if (effect->error()) ui::wrappedText(effect->error()->message(), ui::kError);
  for (const Error& warning : effect->warnings()) ui::wrappedText(warning.message(), ui::kWarning);
  if (effect->techniques().size() < 2) return std::nullopt;
  ui::fieldName("technique");
  if (!ui::beginTextCombo("##technique", effect->technique(), ui::kText)) {
    ui::mark("technique");
    return std::nullopt;
  }
  std::optional<EditValue> chosen;
  for (const std::string& name : effect->techniques()) {
    if (ui::selectable(name, name == effect->technique())) chosen = withTechnique(effect, name, world);
  }
  ImGui::EndCombo();
  return chosen;
}

// `own` is the value that it can take away, and `inherited` what holds without it. Either may be null.
std::optional<EditValue> parameterRow(Inspection& inspection, const EffectParameter& parameter,
                                      const ParameterValue* own, const ParameterValue* inherited) {
  if (isHiddenParameter(parameter)) return std::nullopt;
  ImGui::PushID(&parameter);
  ui::fieldName(parameterTitle(parameter), parameterHelp(parameter));
  // The button comes first, since a list's rows may follow the field.
  const bool resets = ui::iconButton(ui::icon::kUndo, "Take this value away", false, own != nullptr);
  ui::mark("reset:" + parameter.name);
  ImGui::SameLine(0, ui::px(2));
  ImGui::SetNextItemWidth(-FLT_MIN);
  std::optional<EditValue> changed = parameterField(inspection, parameter,
                                                    own         ? *own
                                                    : inherited ? *inherited
                                                                : parameter.defaultValue);
  ui::mark("parameter:" + parameter.name);
  ImGui::PopID();
  if (resets) changed.emplace();
  return changed;
}

}  // namespace

void LookSection::draw(Inspection& inspection, const Geometry& object) {
  if (!object.mesh()) return;
  const Material material = shownMaterial(object);
  if (const EffectPtr effect = shownEffect(object)) drawEffect(inspection, object, material, effect);
  drawMaterial(inspection, object, material);
}

void LookSection::drawMaterial(Inspection& inspection, const Geometry& object, const Material& material) {
  if (!ui::section("Material")) return;
  if (object.material()) {
    ImGui::Checkbox("Change it for all that share it", &forEveryUser_);
  } else if (object.mesh()->parts().size() > 1) {
    ui::wrappedText("This is the first of the mesh's own. A change gives the whole object a copy of it.", ui::kDim);
  }
  const auto row = [&](std::string_view key, const auto& field) {
    ImGui::PushID(key.data(), key.data() + key.size());
    ui::fieldName(key);
    if (std::optional<EditValue> value = field())
      inspection.command = edit::SetMaterialValue{inspection.id, std::string(key), std::move(*value), forEveryUser_};
    ImGui::PopID();
  };
  const auto valueRow = [&](std::string_view key, const ValueType& type, const Value& value) {
    row(key, [&] { return inspection.fields.draw(inspection.context, {.type = type}, value); });
  };
  ImGui::PushID("material");
  for (const auto& field : kMaterialColors) valueRow(field.key, {ValueKind::Color}, material.*field.member);
  for (const auto& field : kMaterialNumbers) {
    const bool share = field.member != &Material::normalScale;
    valueRow(field.key, share ? ValueType{ValueKind::Float, 0, 1} : ValueType{ValueKind::Float},
             material.*field.member);
  }
  valueRow("alphaMode", alphaModeType(), material.alphaMode);
  for (const auto& field : kMaterialFlags) valueRow(field.key, {ValueKind::Bool}, material.*field.member);
  for (const MaterialMap& map : kMaterialMaps)
    row(map.name, [&] { return inspection.fields.drawImage(inspection.context.world, (material.*map.member).image); });
  ImGui::PopID();
}

void LookSection::drawEffect(Inspection& inspection, const Geometry& object, const Material& material,
                             const EffectPtr& effect) {
  const std::span<const EffectParameter> parameters = effect->parameters();
  const bool offersAny = !std::ranges::all_of(parameters, isHiddenParameter);
  if ((!offersAny && !effect->error() && effect->techniques().size() < 2) || !ui::section("Effect")) return;
  if (std::optional<EditValue> changed = effectRows(effect, inspection.context.world))
    inspection.command = edit::SetProperty{inspection.id, "effect", std::move(*changed)};
  if (!offersAny) return;
  ui::fieldName("set on", "An object's own values do not split its batch. Textures always belong to the material.");
  if (ImGui::RadioButton("object", !onMaterial_)) onMaterial_ = false;
  ImGui::SameLine();
  if (ImGui::RadioButton("material", onMaterial_)) onMaterial_ = true;
  for (const EffectParameter& parameter : parameters) drawParameter(inspection, object, material, parameter);
}

void LookSection::drawParameter(Inspection& inspection, const Geometry& object, const Material& material,
                                const EffectParameter& parameter) {
  using Scope = edit::SetParameter::Scope;
  const bool shared = onMaterial_ || parameter.type.kind == ParameterKind::Texture;
  const Scope scope = !shared ? Scope::Object : forEveryUser_ ? Scope::MaterialForEveryUser : Scope::Material;
  const ParameterValue* ofMaterial = fittingValue(material.parameters, parameter);
  const ParameterValue* own = shared ? ofMaterial : fittingValue(object.parameters(), parameter);
  if (std::optional<EditValue> changed = parameterRow(inspection, parameter, own, ofMaterial))
    inspection.command = edit::SetParameter{inspection.id, parameter.name, std::move(*changed), scope};
}

void drawScreenEffects(Inspection& inspection, const Camera& camera) {
  if (!ui::section("Screen effects")) return;
  const std::vector<ScreenEffect>& effects = camera.screenEffects();
  for (std::uint32_t index = 0; index <= effects.size(); ++index) {
    const EffectPtr effect = index < effects.size() ? effects[index].effect : nullptr;
    ImGui::PushID(static_cast<int>(index));
    ui::fieldName(effect ? fmt::format("effect {}", index + 1) : "add");
    std::optional<EditValue> other = inspection.fields.draw(inspection.context, {.type = {ValueKind::Effect}}, effect);
    ui::mark(fmt::format("screen effect {}", index + 1));
    if (effect && !other) other = effectRows(effect, inspection.context.world);
    if (other) inspection.command = edit::SetScreenEffect{inspection.id, index, std::move(*other)};
    for (const EffectParameter& parameter : effect ? effect->parameters() : std::span<const EffectParameter>()) {
      if (auto changed =
              parameterRow(inspection, parameter, fittingValue(effects[index].parameters, parameter), nullptr))
        inspection.command = edit::SetScreenParameter{inspection.id, index, parameter.name, std::move(*changed)};
    }
    ImGui::PopID();
  }
}

}  // namespace tercet::detail
