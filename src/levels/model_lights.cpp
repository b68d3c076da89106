#include "levels/model_lights.h"

#include <algorithm>

#include "core/text.h"
#include "levels/notation.h"

namespace tercet::detail {
namespace {

JsonValue& memberOrNew(JsonValue& object, std::string_view key, JsonValue fresh) {
  if (!object.find(key)) object.set(key, std::move(fresh));
  return *std::ranges::find_if(object.items, [&](const JsonValue& item) { return sameIgnoringCase(item.key, key); });
}

void offerLightValues(const ModelLight& light, JsonValue& object) {
  JsonValue& properties = memberOrNew(object, "properties", JsonValue::object());
  memberOrNew(properties, "color", toJson(light.color));
  memberOrNew(properties, "intensity", JsonValue::number(light.intensity));
  if (light.kind != ModelLight::Kind::Point && light.kind != ModelLight::Kind::Spot) return;
  memberOrNew(properties, "range", JsonValue::number(light.range));
  if (light.kind != ModelLight::Kind::Spot) return;
  memberOrNew(properties, "innerAngle", angleToJson(std::clamp(light.innerAngle, 0.0f, kPi / 2)));
  memberOrNew(properties, "outerAngle", angleToJson(std::clamp(light.outerAngle, 0.0f, kPi / 2)));
}

}  // namespace

std::string_view classOfLight(const ModelLight& light) {
  constexpr std::string_view kClasses[] = {"ambient_light", "directional_light", "point_light", "spot_light"};
  return kClasses[static_cast<std::size_t>(light.kind)];
}

void addLight(const ModelLight& light, JsonValue& object) {
  const JsonValue* given = object.find("class");
  const auto is = [&](std::string_view name) { return given && sameIgnoringCase(given->text, name); };
  if (is(classOfLight(light)) || (light.kind == ModelLight::Kind::Point && is("volumetric_light")))
    return offerLightValues(light, object);

  JsonValue child = JsonValue::object();
  child.set("class", JsonValue::string(classOfLight(light)));
  child.set("name", JsonValue::string("light"));
  offerLightValues(light, child);
  memberOrNew(object, "children", JsonValue::list()).add(std::move(child));
}

}  // namespace tercet::detail
