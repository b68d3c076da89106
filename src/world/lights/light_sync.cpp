#include "world/lights/light_sync.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "world/world_state.h"

namespace tercet::detail {
namespace {

constexpr Color kDefaultSun{0.8f, 0.8f, 0.8f}, kDefaultAmbient{0.25f, 0.25f, 0.25f};

// A light with no range of its own ends where a white surface would have this much left.
constexpr float kFaintestLight = 1.0f / 256;

// These keep squares and sums finite. Metres, and intensity.
constexpr float kLongestLightRange = 1e6f, kBrightestLight = 1e15f;

// A narrower cone's cosine would be 1. Radians.
constexpr float kNarrowestCone = 0.005f;

// NaN gives `least`.
float limited(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

Vec3 shineOf(const Light& light) {
  const float intensity = limited(light.intensity(), 0, kBrightestLight);
  const auto channel = [&](float value) { return limited(value * intensity, 0, kBrightestLight); };
  return {channel(light.color().r), channel(light.color().g), channel(light.color().b)};
}

LightKind lightKindOf(Emission::Kind kind, bool hasFunction) {
  if (kind == Emission::Kind::Point) return LightKind::Point;
  if (kind == Emission::Kind::Spot) return LightKind::Spot;
  return hasFunction                       ? LightKind::Custom
         : kind == Emission::Kind::Ambient ? LightKind::Ambient
                                           : LightKind::Directional;
}

std::uint32_t featuresFor(const LightRecord& record) {
  switch (record.kind) {
    case LightKind::Directional: return record.shadows ? kSunShadows : 0u;
    case LightKind::Custom: return kLightList | kGlobalLights;
    case LightKind::Point: return kLightList;
    case LightKind::Spot: return kLightList | kSpotLights | (record.shadows ? kSpotShadows : 0u);
    default: return 0;
  }
}

}  // namespace

void LightSync::setDefaults() {
  state_.world.setSun({-0.4f, -0.8f, -0.55f}, kDefaultSun);
  state_.world.setAmbient(kDefaultAmbient);
  defaultToSun_ = state_.stage.toSun;
}

void LightSync::release(std::span<const std::uint32_t> slots) {
  for (const std::uint32_t slot : slots) {
    if (kinds_[slot] == LightKind::None) continue;
    setKind(slot, LightKind::None);
    released_.push_back(slot);
  }
}

void LightSync::write(LightChanges& changes) {
  for (const std::uint32_t slot : released_) changes.changed.push_back({.slot = slot});
  released_.clear();

  // By index, since a game's emission() might change another light, which then waits for the next tick.
  const std::size_t count = changed_.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (!state_.graph.alive(changed_[i])) continue;
    auto* light = dynamic_cast<Light*>(state_.graph.object(changed_[i]));
    if (!light || !light->enlisted_) continue;
    changes.changed.push_back(recordOf(*light));
    light->enlisted_ = false;
  }
  changed_.erase(changed_.begin(), changed_.begin() + static_cast<std::ptrdiff_t>(count));
  changes.settings = settle();
}

void LightSync::writeBetweenTicks(LightChanges& changes) {
  for (const std::uint32_t slot : state_.graph.doomedSlots()) {
    if (kinds_[slot] != LightKind::None) changes.changed.push_back({.slot = slot});
  }
  for (const std::uint32_t slot : std::set(changed_.begin(), changed_.end())) {
    const auto* light = state_.graph.alive(slot) ? dynamic_cast<Light*>(state_.graph.object(slot)) : nullptr;
    if (light) changes.changed.push_back(recordOf(*light));
  }
  changes.settings = settle();
}

// A light that is off gets its shaders all the same, so that turning it on compiles nothing.
LightRecord LightSync::recordOf(const Light& light) {
  const Emission emission = light.emission();
  LightRecord record{.slot = SceneGraph::slotOf(light), .color = shineOf(light), .values = emission.values};
  const float brightness = std::max({record.color.r, record.color.g, record.color.b});
  if (!emission.function.empty() || !emission.hlsl.empty()) {
    record.function = hlsl_.function(emission.function, emission.hlsl).value_or(0);
    if (record.function == 0) record.color = {brightness, 0, brightness};
  }
  record.kind = lightKindOf(emission.kind, record.function != 0);
  record.range =
      std::min(emission.range > 0 ? emission.range : std::sqrt(brightness / kFaintestLight), kLongestLightRange);
  const float outer = limited(emission.outerAngle, kNarrowestCone, kPi / 2);
  record.outerCosine = std::max(std::cos(outer), 0.0f);
  record.innerCosine = std::cos(limited(emission.innerAngle, 0, outer));
  record.shadowDistance = limited(emission.shadowDistance, 0, kLongestLightRange);
  record.shadows = emission.shadows && (record.kind == LightKind::Spot ||
                                        (record.kind == LightKind::Directional && record.shadowDistance > 0));

  setKind(record.slot, record.kind);
  hlsl_.require(featuresFor(record));
  if (!light.on() || brightness == 0) record.kind = LightKind::None;
  return record;
}

void LightSync::setKind(std::uint32_t slot, LightKind kind) {
  LightKind& held = kinds_.edit(slot);
  if (held == LightKind::Ambient) --ambientCount_;
  if (held == LightKind::Directional) --directionalCount_;
  held = kind;
  if (held == LightKind::Ambient) ++ambientCount_;
  if (held == LightKind::Directional) ++directionalCount_;
}

// Whether the stage's lights are the defaults is told by their values, so that it is the same after a save and a load.
LightSettings LightSync::settle() {
  const Stage& stage = state_.stage;
  const bool sunChosen = sunShadows || stage.sun != kDefaultSun || stage.toSun != defaultToSun_;
  LightSettings settings{.stageSun = sunChosen || directionalCount_ == 0,
                         .stageAmbient = stage.ambient != kDefaultAmbient || ambientCount_ == 0,
                         .sunShadowDistance = sunShadows ? limited(sunShadowDistance, 0, kLongestLightRange) : 0};
  const bool sunShines = settings.stageSun && Vec3(stage.sun.rgba()) != Vec3(0);
  if (directionalCount_ > (sunShines ? 0u : 1u)) hlsl_.require(kLightList | kGlobalLights);
  if (settings.sunShadowDistance > 0) hlsl_.require(kSunShadows);

  if (const std::optional<std::string> text = hlsl_.takeText())
    state_.looks.setWorldHlsl(LookMaker::HlslPart::Lights, *text);
  settings.features = hlsl_.features();
  return settings;
}

}  // namespace tercet::detail
