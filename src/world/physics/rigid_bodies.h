#pragma once

#include <span>
#include <vector>

#include "core/function_ref.h"
#include "core/slab.h"
#include "physics/touch.h"

namespace tercet::detail {

struct WorldState;

// The objects that have mass.
class RigidBodies {
 public:
  explicit RigidBodies(WorldState& /*state*/) {}

  // Advances them by one tick and writes their poses to the scene. Returns how many it visited.
  std::size_t step() { return 0; }

  // The object with mass that a solid collider is a part of: its own, or its nearest such ancestor. Or kNone.
  std::uint32_t bodyOf(std::uint32_t /*collider*/) const { return kNone; }

  // The solid colliders of the bodies that the last step simulated.
  std::span<const std::uint32_t> steppedColliders() const { return {}; }

  // One Touch for each solid collider that one of those touched in the last step, where either of the two is wanted.
  void appendTouches(FunctionRef<bool(std::uint32_t collider)> /*wanted*/, std::vector<Touch>& /*touches*/) const {}

  // The slots have been freed.
  void release(std::span<const std::uint32_t> /*slots*/) {}
};

}  // namespace tercet::detail
