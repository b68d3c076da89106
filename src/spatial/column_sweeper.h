#pragma once

#include <vector>

#include "spatial/column_grid.h"

namespace tercet::detail {

struct BoxPair {
  struct Member {
    std::uint32_t id, tag;
  };
  Member first, second;  // the lower id first
};

// Sorts and sweeps one column after another. It keeps only spare memory between them.
class ColumnSweeper {
 public:
  // `members` index `boxes`; so do `next`, which are fetched from memory meanwhile.
  void findPairs(const ColumnGrid& grid, std::uint32_t column, std::span<const TaggedBox> boxes,
                 std::span<const std::uint32_t> members, std::span<const std::uint32_t> next);

  ScratchVector<BoxPair>& pairs() { return pairs_; }

 private:
  void gatherColumn(std::span<const TaggedBox> boxes, std::span<const std::uint32_t> members);
  bool orderByBuckets(int axis);
  void orderBySorting(int axis);
  void layOutColumn();
  void takePairs(const ColumnGrid& grid, std::uint32_t column);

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
