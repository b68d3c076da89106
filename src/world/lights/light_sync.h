#pragma once

#include <cstdint>
#include <span>

#include "frame/lights/light_changes.h"

namespace tercet::detail {

struct WorldState;

// Sends the lights that have changed.
class LightSync {
 public:
  explicit LightSync(WorldState& /*state*/) {}

  // Slots whose objects were freed in this tick.
  void release(std::span<const std::uint32_t> /*slots*/) {}
  void write(LightChanges& /*changes*/) {}
};

}  // namespace tercet::detail
