#pragma once

#include <tercet/core/bounds.h>

#include <cstdint>
#include <span>
#include <vector>

#include "spatial/box_sweep.h"

namespace tercet::detail {

struct BoxPair {
  struct Member {
    std::uint32_t id, tag;
  };
  Member first, second;  // the lower id first
};

// Finds every two boxes that touch, in time that follows the number of boxes and pairs. It keeps only spare memory
// between calls, so it does not matter how far anything has moved.
//
// Space is cut into columns along its longest axis, and each column is sorted and swept. The work is in many short
// passes, each of which either works out addresses or stores through them: a processor that guards against
// speculative store bypass holds every load until it knows where all earlier stores go.
class BoxPairs {
 public:
  // Boxes are finite, or else empty and ignored. The same boxes give the same order. Valid until the next call.
  std::span<BoxPair> find(std::span<const TaggedBox> boxes);

 private:
  struct Grid;
  struct Entry {
    std::uint32_t column, box;
  };

  bool listEntries(std::span<const TaggedBox> boxes, Grid grid);
  void groupEntries(std::uint32_t columns);
  void gatherColumn(std::span<const TaggedBox> boxes, std::span<const std::uint32_t> members);
  bool orderByBuckets(int axis);
  void orderBySorting(int axis);
  void layOutColumn();
  void takePairs(const Grid& grid, std::uint32_t column);

  ScratchVector<Entry> entries_;
  std::vector<std::uint32_t> columnEnds_;
  ScratchVector<std::uint32_t> members_;

  // One column. Its boxes, as gathered, each with the first place in the order at which none can touch it.
  std::vector<TaggedBox> column_;
  ScratchVector<std::uint32_t> reaches_, buckets_, bucketEnds_, order_;

  // The same in order, as one array for each of a TaggedBox's eight words.
  ScratchVector<float> words_;
  std::size_t stride_ = 0;

  ScratchVector<SweepHits> hits_;
  ScratchVector<BoxPair> pairs_;
};

}  // namespace tercet::detail
