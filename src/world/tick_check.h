// A hash cheap enough to take in every tick, however large the world is.
#pragma once

#include <cstdint>
#include <string>

namespace tercet::detail {

struct WorldState;

// Recordings name it. Raise it when a check comes to cover anything else.
inline constexpr std::uint64_t kTickCheckVersion = 1;

// At the end of a tick, before its changes are forgotten. It covers the random state, the counts of objects and
// deliveries, the poses and parents that changed, and the properties of a few hundred objects, taken in turn. Never 0.
std::uint64_t checkTick(const WorldState& state);

// What two unequal checks disagree about, such as "poses and properties".
std::string describeDifference(std::uint64_t a, std::uint64_t b, const WorldState& state);

}  // namespace tercet::detail
