#pragma once

#include <cstdint>
#include <span>

namespace tercet::detail {

struct WorldState;

// Brings finished loads and new versions of assets into the world.
class AssetUpdates {
 public:
  explicit AssetUpdates(WorldState& /*state*/) {}

  // Before any game code.
  void beginTick() {}

  // After all of it, before the packet is written.
  void endTick() {}
};

}  // namespace tercet::detail
