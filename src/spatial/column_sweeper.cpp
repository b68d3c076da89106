#include "spatial/column_sweeper.h"

#include <bit>
#include <numeric>
#include <utility>

namespace tercet::detail {

void ColumnSweeper::findPairs(const ColumnGrid& grid, std::uint32_t column, std::span<const TaggedBox> boxes,
                              std::span<const std::uint32_t> members, std::span<const std::uint32_t> next) {
  if (members.size() < 2) return;
  gatherColumn(boxes, members);
  if (!orderByBuckets(grid.axis)) orderBySorting(grid.axis);
  layOutColumn();
  sweep({words_.data(), stride_, order_, reaches_.data(), boxes.data(), next}, hits_);
  takePairs(grid, column);
}

void ColumnSweeper::gatherColumn(std::span<const TaggedBox> boxes, std::span<const std::uint32_t> members) {
  const std::size_t count = members.size();
  if (column_.size() < count) column_.resize(count);
  std::ranges::transform(members, column_.begin(), [&](std::uint32_t member) { return boxes[member]; });
  order_.resize(count);
  reaches_.resize(count);
}

// Buckets are order enough, as the sweep tests every side. False if the boxes lie too unevenly for them.
bool ColumnSweeper::orderByBuckets(int axis) {
  const std::span<const TaggedBox> boxes(column_.data(), order_.size());
  const auto side = [axis](const Vec3& corner) { return (&corner.x)[axis]; };
  float lowest = std::numeric_limits<float>::max(), highest = -lowest;
  for (const TaggedBox& box : boxes) {
    lowest = std::min(lowest, side(box.box.min));
    highest = std::max(highest, side(box.box.min));
  }
  const float lastBucket = static_cast<float>(std::min<std::size_t>(boxes.size() / 2, 1 << 20));
  const float scale = lastBucket / std::max(highest - lowest, 1e-6f);
  const auto bucket = [&](float at) { return static_cast<std::uint32_t>(std::min((at - lowest) * scale, lastBucket)); };
  buckets_.resize(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    buckets_[i] = bucket(side(boxes[i].box.min));
    reaches_[i] = bucket(side(boxes[i].box.max));
  }

  bucketEnds_.assign(static_cast<std::size_t>(lastBucket) + 1, 0);
  std::size_t sharing = 0;
  for (const std::uint32_t number : buckets_) sharing += bucketEnds_[number]++;
  if (sharing > 24 * boxes.size()) return false;
  std::exclusive_scan(bucketEnds_.begin(), bucketEnds_.end(), bucketEnds_.begin(), 0u);
  for (std::uint32_t& number : buckets_) number = bucketEnds_[number]++;  // now the box's place in the order
  for (std::uint32_t i = 0; i < boxes.size(); ++i) order_[buckets_[i]] = i;
  for (std::uint32_t& reach : reaches_) reach = bucketEnds_[reach];
  return true;
}

void ColumnSweeper::orderBySorting(int axis) {
  const auto start = [&](std::uint32_t box) { return column_[box].box.min[axis]; };
  std::iota(order_.begin(), order_.end(), 0u);
  std::ranges::sort(order_, {}, [&](std::uint32_t box) { return std::pair(start(box), box); });
  for (std::size_t i = 0; i < order_.size(); ++i)
    reaches_[i] = static_cast<std::uint32_t>(std::ranges::upper_bound(order_, column_[i].box.max[axis], {}, start) -
                                             order_.begin());
}

void ColumnSweeper::layOutColumn() {
  const std::size_t count = order_.size(), stride = stride_ = count + kSweepWidth;
  words_.resize(8 * stride);  // the last two arrays are not used
  float* const words = words_.data();
  const TaggedBox* const boxes = column_.data();
  const std::uint32_t* const order = order_.data();
  for (std::size_t i = 0; i < count; i += 4) {
    for (const std::size_t half : {0, 4}) {
      const auto row = [&](std::size_t k) {
        return Float4::load(&boxes[order[std::min(i + k, count - 1)]].box.min.x + half);
      };
      Float4 rows[4]{row(0), row(1), row(2), row(3)};
      transpose(rows[0], rows[1], rows[2], rows[3]);
      for (std::size_t k = 0; k < 4; ++k) rows[k].store(words + (half + k) * stride + i);
    }
  }
  // The sweep reads past the end, where nothing must touch.
  for (std::size_t word = 0; word < 6; ++word)
    std::fill_n(words + word * stride + count, kSweepWidth, std::numeric_limits<float>::quiet_NaN());
}

void ColumnSweeper::takePairs(const ColumnGrid& grid, std::uint32_t column) {
  for (auto [box, first, lanes] : hits_) {
    const TaggedBox& a = column_[order_[box]];
    for (; lanes != 0; lanes &= lanes - 1) {
      const TaggedBox& b = column_[order_[first + static_cast<std::uint32_t>(std::countr_zero(lanes))]];
      // Two boxes may share several columns. They count in the one where their overlap starts.
      ColumnGrid::Cells cells;
      grid.findCells(
          Float4::load(&a.box.min).clamped(Float4::load(&b.box.min), Float4(std::numeric_limits<float>::max())), cells);
      if (grid.column(cells[grid.u], cells[grid.v]) != column) continue;
      const TaggedBox* const both[2]{&a, &b};
      const TaggedBox &lower = *both[a.id < b.id ? 0 : 1], &higher = *both[a.id < b.id ? 1 : 0];
      BoxPair& pair = pairs_.emplace_back();
      pair.first = {lower.id, lower.tag};
      pair.second = {higher.id, higher.tag};
    }
  }
}

}  // namespace tercet::detail
