#include <cstring>

#include "core/bits.h"
#include "core/float4.h"
#include "spatial/cluster_tree.h"

namespace tercet::detail {
namespace {

// How many clusters ahead memory is asked for.
constexpr std::size_t kClustersAhead = 4;

}  // namespace

void ClusterTree::cull(const Frustum& frustum, std::vector<std::uint32_t>& ids) const {
  query(FrustumFilter(frustum), ids, nullptr);
}

void ClusterTree::overlap(const Aabb& region, std::vector<std::uint32_t>& ids) const {
  query(RegionFilter(region), ids, nullptr);
}

void ClusterTree::cull(const Frustum& frustum, std::vector<std::uint32_t>& ids, NoteRoom room) const {
  query(FrustumFilter(frustum), ids, &room);
}

// Level by level, so that each node has been asked for well before it is read. Returns how many members they have.
template <class Filter>
std::size_t ClusterTree::findClusters(const Filter& filter) const {
  std::size_t members = 0;
  reached_.clear();
  waiting_.clear();
  if (root_ != kNone) waiting_.push_back({root_, false});
  for (std::size_t next = 0; next < waiting_.size(); ++next) {
    const Reached visit = waiting_[next];
    const Side side = visit.inside ? Side::Inside : filter.classify(node(visit.link).bounds);
    if (side == Side::Outside) continue;
    if (visit.link & kCluster) {
      reached_.push_back({visit.link ^ kCluster, side == Side::Inside});
      members += clusters_[visit.link ^ kCluster].count;
      continue;
    }
    for (const Link child : branches_[visit.link].children) {
      prefetch(&node(child));
      waiting_.push_back({child, side == Side::Inside});
    }
  }
  return members;
}

template <class Filter>
void ClusterTree::query(const Filter& filter, std::vector<std::uint32_t>& ids, const NoteRoom* room) const {
  const std::size_t most = findClusters(filter);
  std::byte* notes = room ? static_cast<std::byte*>(room->reserve(most)) : nullptr;
  const std::byte* const firstNote = notes;
  const auto noted = [&](const Cluster& cluster) { return room ? cluster.sheet.written : 0; };
  const auto all = [](const Cluster& cluster) { return (std::uint64_t{1} << cluster.count) - 1; };

  for (std::size_t i = 0; i < reached_.size(); ++i) {
    if (i + kClustersAhead < reached_.size()) {
      const auto [coming, inside] = reached_[i + kClustersAhead];
      const Cluster& cluster = clusters_[coming];
      if (noted(cluster) != 0) notes_.prefetch(cluster.sheet, cluster.count);
      if (!inside || noted(cluster) != all(cluster)) prefetchMembers(coming, cluster.count);
    }
    if (i + 1 < reached_.size() && !reached_[i + 1].inside) {
      for (const std::uint32_t id : members(reached_[i + 1].link)) prefetch(&boxes_[id]);
    }

    const Cluster& cluster = clusters_[reached_[i].link];
    const std::span<const std::uint32_t> found = members(reached_[i].link);
    const std::uint64_t wanted = reached_[i].inside ? all(cluster) : filter.touching(found, boxes_);
    const std::uint64_t known = wanted & noted(cluster);
    if (known == all(cluster)) {
      std::memcpy(notes, notes_.of(cluster.sheet), found.size() * sizeof(Note));
      notes += found.size() * sizeof(Note);
    } else if (wanted == all(cluster) && known == 0) {
      ids.insert(ids.end(), found.begin(), found.end());
    } else {
      if (known != 0) {
        forEachBit(known, [&, written = notes_.of(cluster.sheet)](std::size_t index) {
          std::memcpy(notes, written + index, sizeof(Note));
          notes += sizeof(Note);
        });
      }
      forEachBit(wanted & ~known, [&](std::size_t index) { ids.push_back(found[index]); });
    }
  }
  if (room) room->giveBack(most - static_cast<std::size_t>(notes - firstNote) / sizeof(Note));
}

void ClusterTree::cells(const Frustum& frustum, std::vector<PartitionCell>& found) const {
  findClusters(FrustumFilter(frustum));
  for (const Reached& reached : reached_)
    found.push_back({clusters_[reached.link].bounds, clusters_[reached.link].count});
}

}  // namespace tercet::detail
