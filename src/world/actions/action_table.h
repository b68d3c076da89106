#pragma once

#include <tercet/world/actions.h>

#include <cstdint>
#include <span>

namespace tercet::detail {

struct WorldState;

class ActionTable {
 public:
  explicit ActionTable(WorldState& state) : state_(state) {}

  void beginTick();

  Actions face;

 private:
  [[maybe_unused]] WorldState& state_;
};

}  // namespace tercet::detail
