#include "spatial/box_pairs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "core/float4.h"

namespace tercet::detail {
namespace {

// Where most boxes are and how large, by quartiles, which a few far or huge ones do not disturb.
struct Crowd {
  Vec3 middle{0}, spread{0}, boxSize{0};

  explicit Crowd(std::span<const TaggedBox> boxes) {
    constexpr std::size_t kSamples = 255;
    for (int axis = 0; axis < 3; ++axis) {
      std::array<float, kSamples> places{}, sizes{};
      std::size_t count = 0;
      for (std::size_t i = 0; i < std::min(kSamples, boxes.size()); ++i) {
        // A large prime step does not fall in with rows of a regular layout.
        const Aabb& box = boxes[i * std::uint64_t{2654435761} % boxes.size()].box;
        if (box.empty()) continue;
        places[count] = box.min[axis];
        sizes[count++] = box.max[axis] - box.min[axis];
      }
      std::ranges::sort(std::span(places).first(count));
      std::ranges::sort(std::span(sizes).first(count));
      middle[axis] = places[count / 2];
      boxSize[axis] = std::max(sizes[count / 2], 1e-4f);
      spread[axis] = std::max(2 * (places[count * 3 / 4] - places[count / 4]), boxSize[axis]);
    }
  }
};

}  // namespace

// Its cells wrap round, so it covers all of space, and distant crowds share columns at no cost.
struct BoxPairs::Grid {
  using Cells = std::array<std::int32_t, 4>;

  int axis;  // of the columns
  std::size_t u, v;
  Vec4 start{0}, scale{0};
  std::uint32_t countU = 1, countV = 1;  // powers of two

  Grid(const Crowd& crowd, std::size_t boxCount) {
    const Vec3 room = crowd.spread / crowd.boxSize;
    axis = room.x >= room.y && room.x >= room.z ? 0 : room.z >= room.y ? 2 : 1;
    const int first = (axis + 1) % 3, second = (axis + 2) % 3;
    u = static_cast<std::size_t>(first);
    v = static_cast<std::size_t>(second);

    // A box should have a few others beside it in its column, and seldom reach into the next one.
    constexpr float kBeside = 4, kNarrowest = 4;
    const float columns = std::max(static_cast<float>(boxCount) / room[axis] / kBeside, 1.0f);
    const float evenly = std::sqrt(room[first] * room[second] / columns);
    const float width = std::max({evenly, std::max(room[first], room[second]) / columns, kNarrowest});
    const auto cut = [&](int across) {
      const float cells = std::clamp(room[across] / width, 1.0f, 2048.0f);
      scale[across] = cells / crowd.spread[across];
      start[across] = crowd.middle[across] - 2 * crowd.spread[across];
      return std::bit_ceil(static_cast<std::uint32_t>(cells));
    };
    countU = cut(first);
    countV = cut(second);
  }

  void findCells(Float4 point, Cells& cells) const {
    ((point.xyz() - Float4::load(&start)) * Float4::load(&scale))
        .clamped(Float4(-1e9f), Float4(1e9f))
        .storeTruncated(&cells);
  }

  std::uint32_t column(std::int32_t cellU, std::int32_t cellV) const {
    return (static_cast<std::uint32_t>(cellU) & (countU - 1)) * countV +
           (static_cast<std::uint32_t>(cellV) & (countV - 1));
  }

  void coarsen() {
    countU = std::max(countU / 2, 1u);
    countV = std::max(countV / 2, 1u);
    scale /= 2;
  }
};

std::span<BoxPair> BoxPairs::find(std::span<const TaggedBox> boxes) {
  pairs_.clear();
  if (boxes.empty()) return {};
  Grid grid(Crowd(boxes), boxes.size());
  while (!listEntries(boxes, grid)) grid.coarsen();
  groupEntries(grid.countU * grid.countV);

  for (std::uint32_t column = 0, begin = 0; column < columnEnds_.size(); begin = columnEnds_[column++]) {
    if (columnEnds_[column] - begin < 2) continue;
    gatherColumn(boxes, std::span(members_).subspan(begin, columnEnds_[column] - begin));
    if (!orderByBuckets(grid.axis)) orderBySorting(grid.axis);
    layOutColumn();
    const std::uint32_t nextEnd = columnEnds_[std::min<std::size_t>(column + 1, columnEnds_.size() - 1)];
    const auto nextMembers = std::span(members_).subspan(columnEnds_[column], nextEnd - columnEnds_[column]);
    sweep({words_.data(), stride_, order_, reaches_.data(), boxes.data(), nextMembers}, hits_);
    takePairs(grid, column);
  }
  return pairs_;
}

// False if large boxes make too many.
bool BoxPairs::listEntries(std::span<const TaggedBox> boxes, Grid grid) {
  const std::size_t most = 4 * boxes.size();
  entries_.resize(most + grid.countU * grid.countV);
  Entry* next = entries_.data();
  std::array<std::array<Grid::Cells, 2>, 256> cells;
  for (std::size_t first = 0; first < boxes.size(); first += cells.size()) {
    const std::span<const TaggedBox> batch = boxes.subspan(first, std::min(cells.size(), boxes.size() - first));
    for (std::size_t i = 0; i < batch.size(); ++i) {
      grid.findCells(Float4::load(&batch[i].box.min), cells[i][0]);
      grid.findCells(Float4::load(&batch[i].box.max), cells[i][1]);
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const auto& [low, high] = cells[i];
      const auto box = static_cast<std::uint32_t>(first + i);
      if (low[grid.u] == high[grid.u] && low[grid.v] == high[grid.v]) {
        *next++ = {grid.column(low[grid.u], low[grid.v]), box};
      } else {
        const std::int32_t lastU = std::min(high[grid.u], low[grid.u] + static_cast<std::int32_t>(grid.countU) - 1);
        const std::int32_t lastV = std::min(high[grid.v], low[grid.v] + static_cast<std::int32_t>(grid.countV) - 1);
        for (std::int32_t cellU = low[grid.u]; cellU <= lastU; ++cellU) {
          for (std::int32_t cellV = low[grid.v]; cellV <= lastV; ++cellV) *next++ = {grid.column(cellU, cellV), box};
        }
      }
      if (next > entries_.data() + most) return false;
    }
  }
  entries_.resize(static_cast<std::size_t>(next - entries_.data()));
  return true;
}

void BoxPairs::groupEntries(std::uint32_t columns) {
  columnEnds_.assign(columns, 0);
  members_.resize(entries_.size());
  for (const Entry& entry : entries_) ++columnEnds_[entry.column];
  std::exclusive_scan(columnEnds_.begin(), columnEnds_.end(), columnEnds_.begin(), 0u);
  for (Entry& entry : entries_) entry.column = columnEnds_[entry.column]++;  // now its place among the members
  for (const Entry& entry : entries_) members_[entry.column] = entry.box;
}

void BoxPairs::gatherColumn(std::span<const TaggedBox> boxes, std::span<const std::uint32_t> members) {
  const std::size_t count = members.size();
  if (column_.size() < count) column_.resize(count);
  std::ranges::transform(members, column_.begin(), [&](std::uint32_t member) { return boxes[member]; });
  order_.resize(count);
  reaches_.resize(count);
}

// Buckets are order enough, as the sweep tests every side. False if the boxes lie too unevenly for them.
bool BoxPairs::orderByBuckets(int axis) {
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

void BoxPairs::orderBySorting(int axis) {
  const auto start = [&](std::uint32_t box) { return column_[box].box.min[axis]; };
  std::iota(order_.begin(), order_.end(), 0u);
  std::ranges::sort(order_, {}, [&](std::uint32_t box) { return std::pair(start(box), box); });
  for (std::size_t i = 0; i < order_.size(); ++i)
    reaches_[i] = static_cast<std::uint32_t>(std::ranges::upper_bound(order_, column_[i].box.max[axis], {}, start) -
                                             order_.begin());
}

void BoxPairs::layOutColumn() {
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

void BoxPairs::takePairs(const Grid& grid, std::uint32_t column) {
  for (auto [box, first, lanes] : hits_) {
    const TaggedBox& a = column_[order_[box]];
    for (; lanes != 0; lanes &= lanes - 1) {
      const TaggedBox& b = column_[order_[first + static_cast<std::uint32_t>(std::countr_zero(lanes))]];
      // Two boxes may share several columns. They count in the one where their overlap starts.
      Grid::Cells cells;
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
