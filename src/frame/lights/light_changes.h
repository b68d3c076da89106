#pragma once

#include <cstddef>

namespace tercet::detail {

// What a packet says about lights.
struct LightChanges {
  std::size_t records() const { return 0; }
  std::size_t bytes() const { return 0; }
  void clear() {}

  // Takes in the next tick's, when the renderer is behind.
  void merge(const LightChanges& /*latest*/) {}
};

}  // namespace tercet::detail
