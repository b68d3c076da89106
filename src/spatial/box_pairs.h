#pragma once

#include "core/jobs.h"
#include "spatial/column_sweeper.h"

namespace tercet::detail {

// Finds every two boxes that touch, in time that follows the number of boxes and pairs. It keeps only spare memory
// between calls, so it does not matter how far anything has moved.
//
// Space is cut into columns along its longest axis, and each column is sorted and swept. The work is in many short
// passes, each of which either works out addresses or stores through them: a processor that guards against
// speculative store bypass holds every load until it knows where all earlier stores go.
class BoxPairs {
 public:
  // Boxes are finite, or else empty and ignored. The same boxes give the same order, on any number of threads.
  // Valid until the next call.
  std::span<BoxPair> find(std::span<const TaggedBox> boxes, Jobs& jobs);

 private:
  // A run of the boxes, grouped by column.
  struct alignas(64) Slice {
    struct Entry {
      std::uint32_t column, box;
    };

    bool listEntries(std::span<const TaggedBox> boxes, std::size_t begin, std::size_t end, ColumnGrid grid);
    void groupEntries(std::uint32_t columns);

    ScratchVector<Entry> entries;
    std::vector<std::uint32_t> columnEnds;
    ScratchVector<std::uint32_t> members;
    bool listed = false;
  };

  // A run of the columns.
  struct alignas(64) Band {
    ColumnSweeper sweeper;
    std::vector<std::uint32_t> members, nextMembers;
  };

  bool groupSlices(std::span<const TaggedBox> boxes, const ColumnGrid& grid, Jobs& jobs);
  void sweepBand(Band& band, std::span<const TaggedBox> boxes, const ColumnGrid& grid, std::size_t begin,
                 std::size_t end) const;
  void collectMembers(std::size_t column, std::vector<std::uint32_t>& members) const;

  std::vector<Slice> slices_;
  std::vector<Band> bands_;
  ScratchVector<BoxPair> pairs_;
};

}  // namespace tercet::detail
