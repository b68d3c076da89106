// The inner loop of BoxPairs.
#pragma once

#include <tercet/core/bounds.h>

#include <cstdint>
#include <span>

#include "core/scratch_vector.h"

namespace tercet::detail {

struct alignas(32) TaggedBox {
  Aabb box;
  std::uint32_t id;
  std::uint32_t tag;  // the owner's
};

inline constexpr std::uint32_t kSweepWidth = 8;

struct SweptColumn {
  const float* sides;  // six arrays, `stride` apart, each followed by kSweepWidth NaNs
  std::size_t stride;

  // No box from reaches[order[i]] on can touch box i.
  std::span<const std::uint32_t> order;
  const std::uint32_t* reaches;

  // The next column's boxes, to be fetched from memory meanwhile.
  const TaggedBox* boxes;
  std::span<const std::uint32_t> next;
};

// Which of the kSweepWidth boxes from `first` touch `box`.
struct SweepHits {
  std::uint32_t box, first, lanes;
};

// Tests each box against those after it.
void sweep(const SweptColumn& column, ScratchVector<SweepHits>& hits);

}  // namespace tercet::detail
