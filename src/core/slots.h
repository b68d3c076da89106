// An object's slot is its index in every array that describes it, on both threads.
#pragma once

#include <cstdint>

namespace tercet::detail {

inline constexpr std::uint32_t kRootSlot = 0;

// A power of two, which leaves a slot's upper bits for flags.
inline constexpr std::uint32_t kMaxSlots = 1 << 27;

}  // namespace tercet::detail
