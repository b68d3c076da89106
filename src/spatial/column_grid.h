#pragma once

#include <algorithm>
#include <array>

#include "core/float4.h"
#include "spatial/box_sweep.h"

namespace tercet::detail {

// Cuts space into columns that suit a crowd of boxes.
// Its cells wrap round, so it covers all of space, and distant crowds share columns at no cost.
struct ColumnGrid {
  using Cells = std::array<std::int32_t, 4>;

  int axis;  // of the columns
  std::size_t u, v;
  Vec4 start{0}, scale{0};
  std::uint32_t countU = 1, countV = 1;  // powers of two

  // There must be at least one.
  explicit ColumnGrid(std::span<const TaggedBox> boxes);

  void findCells(Float4 point, Cells& cells) const {
    ((point.xyz() - Float4::load(&start)) * Float4::load(&scale))
        .clamped(Float4(-1e9f), Float4(1e9f))
        .storeTruncated(&cells);
  }

  std::uint32_t column(std::int32_t cellU, std::int32_t cellV) const {
    return (static_cast<std::uint32_t>(cellU) & (countU - 1)) * countV +
           (static_cast<std::uint32_t>(cellV) & (countV - 1));
  }

  std::uint32_t count() const { return countU * countV; }

  void coarsen() {
    countU = std::max(countU / 2, 1u);
    countV = std::max(countV / 2, 1u);
    scale /= 2;
  }
};

}  // namespace tercet::detail
