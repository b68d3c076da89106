// An object's slot is its index in every array that describes it, on both threads.
#pragma once

#include <cstdint>

namespace tercet::detail {

inline constexpr std::uint32_t kRootSlot = 0;

// A power of two, which leaves a slot's upper bits for flags.
inline constexpr std::uint32_t kMaxSlots = 1 << 27;

// A tick that spawns or rearranges this many objects is taken for a rare one, such as a level's first. The memory that
// it needed for its lists is not kept.
inline constexpr std::uint32_t kBulkChange = 1 << 16;

}  // namespace tercet::detail
