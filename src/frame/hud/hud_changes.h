#pragma once

#include <cstddef>

namespace tercet::detail {

struct HudChanges {
  std::size_t bytes() const { return 0; }
  void merge(HudChanges& /*latest*/) {}
  void clear() {}
};

}  // namespace tercet::detail
