#pragma once

#include <tercet/core/math.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/column.h"

namespace tercet::detail {

// None is a light that is off, or a slot that no longer holds one. Custom is a function that applies everywhere.
enum class LightKind : std::uint8_t { None, Ambient, Directional, Custom, Point, Spot };

// One light's new state. Every number is finite and within its limits.
struct LightRecord {
  std::uint32_t slot = 0;
  LightKind kind = LightKind::None;
  bool shadows = false;
  std::uint32_t function = 0;  // its number in "world.hlsli", from 1; 0 for the built-in falloff
  Vec3 color{0};               // times the intensity
  float range = 0;             // in the light's own space
  float innerCosine = 1, outerCosine = 0;
  float shadowDistance = 0;
  std::array<Vec4, 2> values{};

  bool local() const { return kind == LightKind::Point || kind == LightKind::Spot; }
};

// What the world's shaders have been compiled to handle. Each is a macro of lighting.hlsli, and stays once it is set.
enum LightFeature : std::uint32_t {
  kLightList = 1,
  kSpotLights = 2,
  kGlobalLights = 4,
  kSunShadows = 8,
  kSpotShadows = 16,
};

// What is sent whole in every tick.
struct LightSettings {
  std::uint32_t features = 0;
  bool stageSun = true, stageAmbient = true;  // false when nodes have taken their place
  float sunShadowDistance = 0;                // of the stage's sun; 0 for no shadows
};

// What a packet says about lights.
class LightChanges {
 public:
  LightSettings settings;
  std::vector<LightRecord> changed;  // at most one for a slot

  std::size_t records() const { return changed.size(); }
  std::size_t bytes() const { return changed.size() * sizeof(LightRecord); }
  void clear();

  // Takes in the next tick's, when the renderer is behind.
  void merge(const LightChanges& latest);

 private:
  // Where each slot's record lies. Entries left from other packets are told apart by the record that they point to.
  SparseColumn<std::uint32_t> index_;
  std::uint32_t indexed_ = 0;  // records
};

}  // namespace tercet::detail
