#pragma once

#include <tercet/world/light.h>

#include <cstdint>
#include <span>
#include <vector>

#include "core/column.h"
#include "frame/lights/light_changes.h"
#include "world/lights/light_hlsl.h"

namespace tercet::detail {

struct WorldState;

// Sends the lights that have changed, and keeps the world's shaders able to draw them.
class LightSync {
 public:
  explicit LightSync(WorldState& state) : state_(state) {}

  // Of the stage's sun.
  bool sunShadows = false;
  float sunShadowDistance = Emission().shadowDistance;

  // Gives the stage the sun and the ambient light that stand in until a game chooses its own.
  void setDefaults();

  // The slot holds a Light, which is new or has changed.
  void note(std::uint32_t slot) { changed_.push_back(slot); }

  // Slots whose objects were freed in this tick.
  void release(std::span<const std::uint32_t> slots);
  void write(LightChanges& changes);

  // Leaves the changes to be written again. A light that is doomed is off.
  void writeBetweenTicks(LightChanges& changes);

 private:
  LightRecord recordOf(const Light& light);
  void setKind(std::uint32_t slot, LightKind kind);
  LightSettings settle();

  WorldState& state_;
  LightHlsl hlsl_;
  std::vector<std::uint32_t> changed_, released_;
  SparseColumn<LightKind> kinds_;  // whether they are on or off
  std::size_t ambientCount_ = 0, directionalCount_ = 0;
  Vec3 defaultToSun_{0};
};

}  // namespace tercet::detail
