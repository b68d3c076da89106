#include "spatial/box_pairs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "core/float4.h"

namespace tercet::detail {
namespace {

constexpr std::uint32_t kSweepWidth = 8;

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

// A stable sort by numbers below `limit`.
template <class Key>
void sortPairsBy(ScratchVector<IdPair>& pairs, ScratchVector<IdPair>& spare, std::size_t limit, const Key& key) {
  constexpr unsigned kBits = 9, kMask = (1 << kBits) - 1;
  spare.resize(pairs.size());
  for (unsigned shift = 0; limit >> shift != 0; shift += kBits) {
    std::array<std::size_t, kMask + 1> starts{};
    for (const IdPair& pair : pairs) ++starts[key(pair) >> shift & kMask];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const IdPair& pair : pairs) spare[starts[key(pair) >> shift & kMask]++] = pair;
    pairs.swap(spare);
  }
}

}  // namespace

// Its cells wrap round, so it covers all of space, and distant crowds share columns at no cost.
struct BoxPairs::Grid {
  struct Cut {
    int axis = 0;
    float start = 0, scale = 0;
    std::uint32_t count = 1;  // a power of two

    std::int32_t cell(float at) const {
      return static_cast<std::int32_t>(std::clamp((at - start) * scale, -1e9f, 1e9f));
    }
    std::uint32_t wrap(std::int32_t cell) const { return static_cast<std::uint32_t>(cell) & (count - 1); }
    std::int32_t last(std::int32_t first, float at) const {
      return std::min(cell(at), first + static_cast<std::int32_t>(count) - 1);
    }
  };

  int axis;
  Cut u, v;

  Grid(const Crowd& crowd, std::size_t boxCount) {
    const Vec3 room = crowd.spread / crowd.boxSize;
    axis = room.x >= room.y && room.x >= room.z ? 0 : room.z >= room.y ? 2 : 1;
    u.axis = (axis + 1) % 3;
    v.axis = (axis + 2) % 3;

    // A box should have a few others beside it in its column, and seldom reach into the next one.
    constexpr float kBeside = 2.5f, kNarrowest = 4;
    const float columns = std::max(static_cast<float>(boxCount) / room[axis] / kBeside, 1.0f);
    const float evenly = std::sqrt(room[u.axis] * room[v.axis] / columns);
    const float width = std::max({evenly, std::max(room[u.axis], room[v.axis]) / columns, kNarrowest});
    for (Cut* cut : {&u, &v}) {
      const float cells = std::clamp(room[cut->axis] / width, 1.0f, 2048.0f);
      cut->count = std::bit_ceil(static_cast<std::uint32_t>(cells));
      cut->scale = cells / crowd.spread[cut->axis];
      cut->start = crowd.middle[cut->axis] - 2 * crowd.spread[cut->axis];
    }
  }

  std::uint32_t columnAt(float atU, float atV) const { return u.wrap(u.cell(atU)) * v.count + v.wrap(v.cell(atV)); }

  template <class Visit>
  void forEachColumn(const Aabb& box, const Visit& visit) const {
    const std::int32_t firstU = u.cell(box.min[u.axis]), lastU = u.last(firstU, box.max[u.axis]);
    const std::int32_t firstV = v.cell(box.min[v.axis]), lastV = v.last(firstV, box.max[v.axis]);
    if (box.min.x > box.max.x) return;
    for (std::int32_t i = firstU; i <= lastU; ++i) {
      for (std::int32_t j = firstV; j <= lastV; ++j) visit(u.wrap(i) * v.count + v.wrap(j));
    }
  }

  void coarsen() {
    for (Cut* cut : {&u, &v}) {
      cut->count = std::max(cut->count / 2, 1u);
      cut->scale /= 2;
    }
  }
};

std::span<IdPair> BoxPairs::find(std::span<const TaggedBox> boxes) {
  pairs_.clear();
  if (boxes.empty()) return {};
  const Grid grid = fillColumns(boxes);
  for (std::uint32_t column = 0, begin = 0; column < columnEnds_.size(); begin = columnEnds_[column++]) {
    if (columnEnds_[column] - begin < 2) continue;
    sortColumn(boxes, std::span(members_).subspan(begin, columnEnds_[column] - begin), grid.axis);
    sweepColumn(grid, column);
  }
  sortPairsBy(pairs_, spare_, boxes.size(), [](const IdPair& pair) { return pair.second; });
  sortPairsBy(pairs_, spare_, boxes.size(), [](const IdPair& pair) { return pair.first; });
  return pairs_;
}

BoxPairs::Grid BoxPairs::fillColumns(std::span<const TaggedBox> boxes) {
  // Large boxes are in many columns. If that makes too many entries, wider columns are tried.
  const std::size_t most = 4 * boxes.size();
  Grid grid(Crowd(boxes), boxes.size());
  for (;; grid.coarsen()) {
    columnEnds_.assign(grid.u.count * grid.v.count, 0);
    std::size_t total = 0;
    for (std::size_t i = 0; i < boxes.size() && total <= most; ++i) {
      grid.forEachColumn(boxes[i].box, [&](std::uint32_t column) {
        ++columnEnds_[column];
        ++total;
      });
    }
    if (total > most) continue;
    members_.resize(total);
    break;
  }
  std::exclusive_scan(columnEnds_.begin(), columnEnds_.end(), columnEnds_.begin(), 0u);
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    grid.forEachColumn(boxes[i].box, [&](std::uint32_t column) { members_[columnEnds_[column]++] = i; });
  }
  return grid;
}

void BoxPairs::sortColumn(std::span<const TaggedBox> boxes, std::span<const std::uint32_t> members, int axis) {
  const std::size_t count = members.size();
  unsorted_.resize(count);
  float lowest = std::numeric_limits<float>::max(), highest = -lowest;
  for (std::size_t i = 0; i < count; ++i) {
    prefetch(&boxes[members[std::min(i + 16, count - 1)]]);
    unsorted_[i] = {boxes[members[i]].box, members[i], 0};
    lowest = std::min(lowest, boxes[members[i]].box.min[axis]);
    highest = std::max(highest, boxes[members[i]].box.min[axis]);
  }

  indices_.resize(count);
  reaches_.resize(count);
  for (std::size_t side = 0; side < 6; ++side) {
    sides_[side].resize(count + kSweepWidth);
    std::ranges::fill(std::span(sides_[side]).last(kSweepWidth), std::numeric_limits<float>::quiet_NaN());
  }
  const auto put = [&](std::size_t at, const TaggedBox& member, std::uint32_t reach) {
    for (int k = 0; k < 3; ++k) {
      sides_[k][at] = member.box.min[k];
      sides_[k + 3][at] = member.box.max[k];
    }
    indices_[at] = member.id;
    reaches_[at] = reach;
  };

  // Sorting into buckets is enough, as the sweep tests every side.
  const float lastBucket = static_cast<float>(std::min<std::size_t>(count, 1 << 20));
  const float scale = lastBucket / std::max(highest - lowest, 1e-6f);
  const auto bucket = [&](float at) { return static_cast<std::uint32_t>(std::min((at - lowest) * scale, lastBucket)); };
  bucketEnds_.assign(count + 1, 0);
  std::size_t sharing = 0;
  for (TaggedBox& member : unsorted_) {
    member.tag = bucketEnds_[bucket(member.box.min[axis])]++;  // its place in its bucket
    sharing += member.tag;
  }
  if (sharing < 16 * count) {
    std::inclusive_scan(bucketEnds_.begin(), bucketEnds_.end(), bucketEnds_.begin());
    for (const TaggedBox& member : unsorted_)
      put(bucketEnds_[bucket(member.box.min[axis])] - 1 - member.tag, member,
          bucketEnds_[bucket(member.box.max[axis])]);
    return;
  }

  // They lie too unevenly for that.
  const auto start = [axis](const TaggedBox& member) { return member.box.min[axis]; };
  std::ranges::sort(unsorted_, {}, start);
  for (std::size_t i = 0; i < count; ++i) {
    const auto beyond = std::ranges::upper_bound(unsorted_, unsorted_[i].box.max[axis], {}, start);
    put(i, unsorted_[i], static_cast<std::uint32_t>(beyond - unsorted_.begin()));
  }
}

void BoxPairs::sweepColumn(const Grid& grid, std::uint32_t column) {
  const std::array<const float*, 6> sides{sides_[0].data(), sides_[1].data(), sides_[2].data(),
                                          sides_[3].data(), sides_[4].data(), sides_[5].data()};
  // Hits are noted with no branch, which would often be mispredicted, and looked at in batches.
  struct Hits {
    std::uint32_t box, first, lanes;
  };
  std::array<Hits, 256> batch;
  std::size_t noted = 0;
  const auto takeBatch = [&] {
    const float *lowU = sides[static_cast<std::size_t>(grid.u.axis)],
                *lowV = sides[static_cast<std::size_t>(grid.v.axis)];
    for (auto [i, first, lanes] : std::span(batch).first(std::exchange(noted, 0))) {
      for (; lanes != 0; lanes &= lanes - 1) {
        const std::uint32_t j = first + static_cast<std::uint32_t>(std::countr_zero(lanes));
        // Two boxes may share several columns. They count in the one where their overlap starts.
        if (grid.columnAt(std::max(lowU[i], lowU[j]), std::max(lowV[i], lowV[j])) == column)
          pairs_.push_back({std::min(indices_[i], indices_[j]), std::max(indices_[i], indices_[j])});
      }
    }
  };

  for (std::uint32_t i = 0; i < indices_.size(); ++i) {
    const Float4 low[3]{Float4(sides[0][i]), Float4(sides[1][i]), Float4(sides[2][i])};
    const Float4 high[3]{Float4(sides[3][i]), Float4(sides[4][i]), Float4(sides[5][i])};
    const auto touching = [&](std::uint32_t j) {
      const auto along = [&](std::size_t k) {
        return atMost(Float4::load(sides[k] + j), high[k]) & atMost(low[k], Float4::load(sides[k + 3] + j));
      };
      return static_cast<std::uint32_t>((along(0) & along(1) & along(2)).signs());
    };
    std::uint32_t j = i + 1;
    do {
      batch[noted] = {i, j, touching(j) | touching(j + 4) << 4};
      noted += batch[noted].lanes != 0 ? 1 : 0;
      if (noted == batch.size()) takeBatch();
    } while ((j += kSweepWidth) < reaches_[i]);
  }
  takeBatch();
}

}  // namespace tercet::detail
