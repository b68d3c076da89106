#pragma once

#include <cstddef>

namespace tercet::detail {

// What a packet says about animated objects.
struct AnimationChanges {
  std::size_t records() const { return 0; }
  std::size_t bytes() const { return 0; }
  void clear() {}

  // Takes in the next tick's, when the renderer is behind.
  void merge(const AnimationChanges& /*latest*/) {}
};

}  // namespace tercet::detail
