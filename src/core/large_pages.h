// What the system can do for big arrays. These are hints, and are defined in platform/.
#pragma once

#include <cstddef>

namespace tercet::detail {

inline constexpr std::size_t kLargePage = std::size_t{2} << 20;

// For memory that is about to be filled for the first time: the system may supply it in large pages. Those spare most
// page faults, and most of the waits for an address to be translated.
void preferLargePages(void* memory, std::size_t bytes);

// The contents are no longer wanted, so the system may take the memory back until it is next written.
void discardPages(const void* memory, std::size_t bytes);

}  // namespace tercet::detail
