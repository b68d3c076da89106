#include "levels/atmosphere_keys.h"

#include <algorithm>

#include "levels/notation.h"

namespace tercet::detail {
namespace {

// In the order of their enumerations.
constexpr std::string_view kSkyKindWords[] = {"none", "procedural", "picture"};
constexpr std::string_view kToneMappingWords[] = {"none", "neutral", "filmic"};

constexpr std::pair<std::string_view, Color Sky::*> kSkyColors[] = {
    {"zenith", &Sky::zenith}, {"horizon", &Sky::horizon}, {"ground", &Sky::ground}};
constexpr std::pair<std::string_view, bool Sky::*> kSkyFlags[] = {{"visible", &Sky::visible}, {"lights", &Sky::lights}};
constexpr std::pair<std::string_view, float Fog::*> kFogAmounts[] = {
    {"density", &Fog::density}, {"start", &Fog::start}, {"falloff", &Fog::falloff}};

// A negative amount is drawn as 0, and would not load.
JsonValue amountToJson(float amount) { return JsonValue::number(std::max(amount, 0.0f)); }

Sky readSky(const JsonValue& value, FieldReader& fields, AssetReader& assets) {
  constexpr std::string_view kKeys[] = {"kind",   "picture",   "rotation", "zenith", "horizon",
                                        "ground", "intensity", "visible",  "lights"};
  if (!fields.isObject(value, "the sky", kKeys)) return {};
  const JsonValue* picture = value.find("picture");
  Sky sky{.kind = picture ? SkyKind::Picture : SkyKind::Procedural};
  fields.choice(value, "kind", kSkyKindWords, sky.kind);
  if (picture) sky.picture = assets.image(*picture);
  if (!picture && sky.kind == SkyKind::Picture) fields.mistake(value, R"(a sky of that kind needs a "picture")");
  if (const JsonValue* given = value.find("rotation")) fields.readAngle(*given, sky.rotation);
  if (const JsonValue* given = value.find("intensity")) fields.readAmount(*given, sky.intensity);
  for (const auto& [key, member] : kSkyColors) fields.member(value, key, sky.*member);
  for (const auto& [key, member] : kSkyFlags) fields.member(value, key, sky.*member);
  return sky;
}

Fog readFog(const JsonValue& value, FieldReader& fields) {
  constexpr std::string_view kKeys[] = {"density", "start", "height", "falloff", "color"};
  if (!fields.isObject(value, "the fog", kKeys)) return {};
  if (!value.find("density")) fields.mistake(value, R"(the fog needs a "density")");
  Fog fog;
  for (const auto& [key, member] : kFogAmounts) {
    if (const JsonValue* given = value.find(key)) fields.readAmount(*given, fog.*member);
  }
  fields.member(value, "height", fog.height);
  if (const JsonValue* given = value.find("color")) fields.read(*given, fog.color.emplace());
  return fog;
}

JsonValue describeSky(const Sky& sky, AssetWriter& assets) {
  const Sky usual;
  JsonValue out = JsonValue::object();
  out.set("kind", JsonValue::string(kSkyKindWords[static_cast<std::size_t>(sky.kind)]));
  if (sky.picture || sky.kind == SkyKind::Picture) out.set("picture", assets.image(sky.picture));
  if (sky.rotation != usual.rotation) out.set("rotation", angleToJson(sky.rotation));
  if (sky.intensity != usual.intensity) out.set("intensity", amountToJson(sky.intensity));
  for (const auto& [key, member] : kSkyColors) {
    if (sky.*member != usual.*member) out.set(key, toJson(sky.*member));
  }
  for (const auto& [key, member] : kSkyFlags) {
    if (sky.*member != usual.*member) out.set(key, JsonValue::boolean(sky.*member));
  }
  return out;
}

JsonValue describeFog(const Fog& fog) {
  JsonValue out = JsonValue::object();
  for (const auto& [key, member] : kFogAmounts) {
    if (fog.*member != 0 || member == &Fog::density) out.set(key, amountToJson(fog.*member));
  }
  if (fog.height != 0) out.set("height", JsonValue::number(fog.height));
  if (fog.color) out.set("color", toJson(*fog.color));
  return out;
}

}  // namespace

AtmospherePlan readAtmosphere(const JsonValue& level, FieldReader& fields, AssetReader& assets) {
  AtmospherePlan plan;
  if (const JsonValue* given = level.find("sky")) plan.sky = readSky(*given, fields, assets);
  if (const JsonValue* given = level.find("fog")) plan.fog = readFog(*given, fields);
  if (const JsonValue* given = level.find("exposure")) fields.readAmount(*given, plan.exposure.emplace());
  if (level.find("toneMapping")) fields.choice(level, "toneMapping", kToneMappingWords, plan.toneMapping.emplace());
  return plan;
}

void applyAtmosphere(const AtmospherePlan& plan, Atmosphere& atmosphere) {
  if (plan.sky) atmosphere.sky = *plan.sky;
  if (plan.fog) atmosphere.fog = *plan.fog;
  if (plan.exposure) atmosphere.exposure = *plan.exposure;
  if (plan.toneMapping) atmosphere.toneMapping = *plan.toneMapping;
}

AtmospherePlan captureAtmosphere(const Atmosphere& atmosphere) {
  const Atmosphere usual;
  AtmospherePlan plan;
  if (atmosphere.sky != usual.sky) plan.sky = atmosphere.sky;
  if (atmosphere.fog != usual.fog) plan.fog = atmosphere.fog;
  if (atmosphere.exposure != usual.exposure) plan.exposure = atmosphere.exposure;
  if (atmosphere.toneMapping != usual.toneMapping) plan.toneMapping = atmosphere.toneMapping;
  return plan;
}

void writeAtmosphere(const AtmospherePlan& plan, AssetWriter& assets, JsonValue& level) {
  if (plan.sky) level.set("sky", describeSky(*plan.sky, assets));
  if (plan.fog) level.set("fog", describeFog(*plan.fog));
  if (plan.exposure) level.set("exposure", amountToJson(*plan.exposure));
  if (plan.toneMapping)
    level.set("toneMapping", JsonValue::string(kToneMappingWords[static_cast<std::size_t>(*plan.toneMapping)]));
}

}  // namespace tercet::detail
