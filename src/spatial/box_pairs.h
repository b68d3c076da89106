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
//
// Space is cut into columns along its longest axis, and each column is sorted and swept.
class BoxPairs {
 public:
  // Pairs of indices into `boxes`, the lower first, in order. Boxes are finite, or else empty and ignored.
  // Valid until the next call.
  std::span<IdPair> find(std::span<const TaggedBox> boxes);

 private:
  struct Grid;

  Grid fillColumns(std::span<const TaggedBox> boxes);
  void sortColumn(std::span<const TaggedBox> boxes, std::span<const std::uint32_t> members, int axis);
  void sweepColumn(const Grid& grid, std::uint32_t column);

  // The boxes in each column of the grid.
  std::vector<std::uint32_t> columnEnds_;
  ScratchVector<std::uint32_t> members_;

  // One column. Its sides are in the order of the sweep, and no box touches one at or beyond its reach.
  ScratchVector<TaggedBox> unsorted_;
  ScratchVector<float> sides_[6];
  ScratchVector<std::uint32_t> indices_, reaches_, bucketEnds_;

  ScratchVector<IdPair> pairs_, spare_;
};

}  // namespace tercet::detail
