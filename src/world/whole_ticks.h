#pragma once

#include <tercet/world/world.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tercet::detail {

// A wait in whole ticks, and at least one. Counting those down stays exact where taking seconds from a float would not.
inline int ticksIn(const World& world, float seconds) {
  const double ticks = std::round(static_cast<double>(seconds) / world.tickSeconds());
  return ticks >= 1 ? static_cast<int>(std::min<double>(ticks, std::numeric_limits<int>::max())) : 1;
}

}  // namespace tercet::detail
