#pragma once

#include <cstdint>
#include <span>

#include "frame/animation/animation_changes.h"

namespace tercet::detail {

struct WorldState;

// What each animated object is playing.
class Animators {
 public:
  explicit Animators(WorldState& /*state*/) {}

  // Slots whose objects were freed in this tick.
  void release(std::span<const std::uint32_t> /*slots*/) {}
  void write(AnimationChanges& /*changes*/) {}
};

}  // namespace tercet::detail
