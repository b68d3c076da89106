#pragma once

#include <tercet/core/bounds.h>

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "core/scratch_vector.h"

namespace tercet::detail {

struct TaggedBox {
  Aabb box;
  std::uint32_t id;
  std::uint32_t tag;  // the owner's
};

struct IdPair {
  std::uint32_t first, second;

  auto operator<=>(const IdPair&) const = default;
};

// Finds every two boxes that touch, in time that follows the number of boxes and pairs. It keeps only spare memory
// between calls, so it does not matter how far anything has moved.
class BoxPairs {
 public:
  // Pairs of indices into `boxes`, the lower first, in no set order. Boxes are finite, or else empty and ignored.
  // Valid until the next call.
  std::span<IdPair> find(std::span<const TaggedBox> boxes);

 private:
  ScratchVector<IdPair> pairs_;
};

}  // namespace tercet::detail
