// A hash cheap enough to take in every tick, however large the world is.
#pragma once

#include <cstdint>
#include <string>

namespace tercet::detail {

struct WorldState;

// Recordings name it. Raise it when a check comes to cover anything else.
inline constexpr std::uint64_t kTickCheckVersion = 1;

// Properties are most of a check's cost, so a rewind compares them only in every so many ticks. A prime, so that it
// still comes to every object.
inline constexpr std::uint64_t kRewoundTicksPerPropertyCheck = 17;

// At the end of a tick, before its changes are forgotten. It covers the random state, the counts of objects and
// deliveries, the poses and parents that changed, and the properties of at most 256 objects, taken in turn. Never 0.
std::uint64_t checkTick(const WorldState& state);

// What the two disagree about, such as "poses and properties". Empty if they agree.
std::string describeDifference(std::uint64_t expected, std::uint64_t found, const WorldState& state);

}  // namespace tercet::detail
