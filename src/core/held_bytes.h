// How much memory structures hold, used or not, for the debugger to show.
#pragma once

#include <cstddef>

namespace tercet::detail {

// It leaves out whatever a container's elements hold in their turn.
template <class Structure>
std::size_t heldByOne(const Structure& structure) {
  if constexpr (requires { structure.heldBytes(); }) {
    return structure.heldBytes();
  } else if constexpr (requires { structure.data(); }) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may well be pointers
    return structure.capacity() * sizeof(typename Structure::value_type);
  } else {
    constexpr std::size_t kLinks = 4 * sizeof(void*);  // about what a node of a map or a set adds
    return structure.size() * (sizeof(typename Structure::value_type) + kLinks);
  }
}

template <class... Structures>
std::size_t heldBy(const Structures&... structures) {
  return (heldByOne(structures) + ...);
}

}  // namespace tercet::detail
