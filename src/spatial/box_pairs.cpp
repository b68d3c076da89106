#include "spatial/box_pairs.h"

#include <numeric>

namespace tercet::detail {

std::span<BoxPair> BoxPairs::find(std::span<const TaggedBox> boxes, Jobs& jobs) {
  constexpr std::size_t kBoxesForEachSlice = 16384, kBoxesForEachBand = 4096, kMostSlices = 8, kMostBands = 64;
  pairs_.clear();
  if (boxes.empty()) return {};
  slices_.resize(std::clamp<std::size_t>(boxes.size() / kBoxesForEachSlice, 1, kMostSlices));
  bands_.resize(std::clamp<std::size_t>(boxes.size() / kBoxesForEachBand, 1, kMostBands));

  ColumnGrid grid(boxes);
  while (!groupSlices(boxes, grid, jobs)) grid.coarsen();
  jobs.forTasks(bands_.size(), [&](std::size_t i) {
    sweepBand(bands_[i], boxes, grid, grid.count() * i / bands_.size(), grid.count() * (i + 1) / bands_.size());
  });
  for (Band& band : bands_) pairs_.insert(pairs_.end(), band.sweeper.pairs().begin(), band.sweeper.pairs().end());
  return pairs_;
}

bool BoxPairs::groupSlices(std::span<const TaggedBox> boxes, const ColumnGrid& grid, Jobs& jobs) {
  jobs.forTasks(slices_.size(), [&](std::size_t i) {
    Slice& slice = slices_[i];
    slice.listed =
        slice.listEntries(boxes, boxes.size() * i / slices_.size(), boxes.size() * (i + 1) / slices_.size(), grid);
    if (slice.listed) slice.groupEntries(grid.count());
  });
  return std::ranges::all_of(slices_, &Slice::listed);
}

void BoxPairs::sweepBand(Band& band, std::span<const TaggedBox> boxes, const ColumnGrid& grid, std::size_t begin,
                         std::size_t end) const {
  band.sweeper.pairs().clear();
  if (begin < end) collectMembers(begin, band.nextMembers);
  for (std::size_t column = begin; column < end; ++column) {
    band.members.swap(band.nextMembers);
    band.nextMembers.clear();
    if (column + 1 < end) collectMembers(column + 1, band.nextMembers);
    band.sweeper.findPairs(grid, static_cast<std::uint32_t>(column), boxes, band.members, band.nextMembers);
  }
}

void BoxPairs::collectMembers(std::size_t column, std::vector<std::uint32_t>& members) const {
  members.clear();
  for (const Slice& slice : slices_) {
    members.insert(members.end(), slice.members.begin() + (column == 0 ? 0 : slice.columnEnds[column - 1]),
                   slice.members.begin() + slice.columnEnds[column]);
  }
}

// False if large boxes make too many.
bool BoxPairs::Slice::listEntries(std::span<const TaggedBox> boxes, std::size_t begin, std::size_t end,
                                  ColumnGrid grid) {
  const std::size_t most = 4 * (end - begin);
  entries.resize(most + grid.count());
  Entry* next = entries.data();
  std::array<std::array<ColumnGrid::Cells, 2>, 256> cells;
  for (std::size_t first = begin; first < end; first += cells.size()) {
    const std::span<const TaggedBox> batch = boxes.subspan(first, std::min(cells.size(), end - first));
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
      if (next > entries.data() + most) return false;
    }
  }
  entries.resize(static_cast<std::size_t>(next - entries.data()));
  return true;
}

void BoxPairs::Slice::groupEntries(std::uint32_t columns) {
  columnEnds.assign(columns, 0);
  members.resize(entries.size());
  for (const Entry& entry : entries) ++columnEnds[entry.column];
  std::exclusive_scan(columnEnds.begin(), columnEnds.end(), columnEnds.begin(), 0u);
  for (Entry& entry : entries) entry.column = columnEnds[entry.column]++;  // now its place among the members
  for (const Entry& entry : entries) members[entry.column] = entry.box;
}

}  // namespace tercet::detail
