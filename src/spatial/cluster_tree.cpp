#include "spatial/cluster_tree.h"

#include "core/float4.h"

namespace tercet {

std::unique_ptr<Partition> makeClusterPartition() { return std::make_unique<detail::ClusterTree>(); }

namespace detail {
namespace {

// When a box pushes its cluster's bounds out, they go further by this share of their longest side.
constexpr float kSlack = 0.125f;

Aabb withSlack(const Aabb& box, const Aabb& bounds) {
  const Vec3 size = bounds.size();
  const float slack = kSlack * std::min(std::max({size.x, size.y, size.z}), kMaxCoordinate);
  return {box.min - slack * Vec3(glm::lessThan(box.min, bounds.min)),
          box.max + slack * Vec3(glm::greaterThan(box.max, bounds.max))};
}

}  // namespace

void ClusterTree::place(std::span<const PartitionItem> items) {
  // Asking for all the memory first lets the waits overlap.
  std::size_t capacity = boxes_.capacity();
  for (const PartitionItem& item : items) {
    if (item.id >= capacity) [[unlikely]] {
      boxes_.reserve(std::size_t{item.id} + 1);
      capacity = boxes_.capacity();
    }
    prefetch(&boxes_[item.id]);
  }
  for (const PartitionItem& item : items) {
    if (const std::uint32_t home = boxes_[item.id].home; home != kNone) prefetch(&clusters_[home]);
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i % kScouts == 0) scout(items.subspan(i, std::min(kScouts, items.size() - i)));
    const PartitionItem& item = items[i];
    PlacedBox& placed = boxes_[item.id];
    const bool stays = placed.home != kNone && containsQuickly(clusters_[placed.home].bounds, item.bounds);
    placed.box = item.bounds;
    if (!stays) [[unlikely]] {
      relocate(item.id);
    }
  }
}

// Follows the ways down of those that are new, side by side, so that inserting them waits for no memory.
void ClusterTree::scout(std::span<const PartitionItem> items) const {
  constexpr std::uint32_t kBranchesThatStayCached = 1024;
  if (branches_.liveCount() < kBranchesThatStayCached) return;
  std::array<CellKey, kScouts> keys;
  std::array<Link, kScouts> links;
  std::size_t count = 0;
  for (const PartitionItem& item : items) {
    if (boxes_[item.id].home != kNone) continue;
    keys[count] = CellKey(item.bounds, item.id);
    links[count++] = root_;
  }
  while (count > 0) {
    for (std::size_t i = count; i-- > 0;) {
      const Branch& branch = branches_[links[i]];
      const Link next = links[i] = branch.children[keys[i][branch.bit]];
      prefetch(&node(next));
      if (!(next & kCluster)) continue;
      prefetchMembers(next ^ kCluster, kSplitAt);
      keys[i] = keys[--count];
      links[i] = links[count];
    }
  }
}

void ClusterTree::prefetchForRemoval(std::uint32_t soon, std::uint32_t later) const {
  if (later < boxes_.capacity()) prefetch(&boxes_[later]);
  if (soon >= boxes_.capacity() || boxes_[soon].home == kNone) return;
  prefetch(&clusters_[boxes_[soon].home]);
  prefetchMembers(boxes_[soon].home, kSplitAt);
}

void ClusterTree::remove(std::uint32_t id) {
  const std::uint32_t cluster = std::exchange(boxes_[id].home, kNone);
  const std::uint32_t last = members_[cluster][--clusters_[cluster].count];
  members_[cluster][boxes_[id].index] = last;
  notes_.move(clusters_[cluster].sheet, clusters_[cluster].count, boxes_[id].index);
  boxes_[last].index = boxes_[id].index;

  const std::uint32_t count = clusters_[cluster].count, parent = clusters_[cluster].parent;
  if (count == 0) return dissolve(cluster);
  if (count >= kMergeAt || parent == kNone) return;
  const Link sibling = branches_[parent].children[branches_[parent].children[0] == (cluster | kCluster)];
  if (!(sibling & kCluster) || count + clusters_[sibling ^ kCluster].count > kMergeAt) return;
  for (const std::uint32_t member : members(cluster)) enlist(member, sibling ^ kCluster);
  dissolve(cluster);
}

void ClusterTree::writeNote(std::uint32_t id, Note note) {
  notes_.write(clusters_[boxes_[id].home].sheet, boxes_[id].index, note);
}

void ClusterTree::eraseNote(std::uint32_t id) {
  if (id < boxes_.capacity() && boxes_[id].home != kNone)
    ClusterNotes::erase(clusters_[boxes_[id].home].sheet, boxes_[id].index);
}

void ClusterTree::eraseNotes() {
  for (std::uint32_t cluster = 0; !notes_.empty(); ++cluster) notes_.eraseAll(clusters_[cluster].sheet);
}

bool ClusterTree::belongs(const CellKey& key, std::uint32_t cluster) const {
  if (clusters_[cluster].parent == kNone) return true;
  const Branch& parent = branches_[clusters_[cluster].parent];
  return key.firstDifference(parent.prefix) >= parent.rank && parent.children[key[parent.bit]] == (cluster | kCluster);
}

void ClusterTree::relocate(std::uint32_t id) {
  if (const PlacedBox& placed = boxes_[id]; placed.home != kNone) {
    if (belongs(CellKey(placed.box, id), placed.home)) {
      return grow(placed.home, withSlack(placed.box, clusters_[placed.home].bounds));
    }
    remove(id);
  }
  insert(id);
  while (!homeless_.empty()) {
    const std::uint32_t stray = homeless_.back();
    homeless_.pop_back();
    insert(stray);
  }
}

void ClusterTree::insert(std::uint32_t id) {
  const std::uint32_t cluster = clusterFor(CellKey(boxes_[id].box, id));
  enlist(id, cluster);
  if (clusters_[cluster].count == kSplitAt) split(cluster);
}

std::uint32_t ClusterTree::clusterFor(const CellKey& key) {
  if (root_ == kNone) root_ = addCluster() | kCluster;
  Link link = root_;
  while (!(link & kCluster)) link = branches_[link].children[key[branches_[link].bit]];
  std::uint32_t parent = node(link).parent;
  if (parent == kNone) return link ^ kCluster;

  // The way down read only the bits that branches test. The key may differ in one that they skip.
  const unsigned rank = key.firstDifference(branches_[parent].prefix);
  if (rank >= branches_[parent].rank) return link ^ kCluster;
  for (; parent != kNone && branches_[parent].rank > rank; parent = branches_[parent].parent) link = parent;
  return branchOff(link, rank, key);
}

std::uint32_t ClusterTree::addCluster() {
  const std::uint32_t cluster = clusters_.add();
  members_.resize(clusters_.size());
  return cluster;
}

// Puts a branch in `sibling`'s place, and returns the empty cluster that it has on `key`'s side.
std::uint32_t ClusterTree::branchOff(Link sibling, unsigned rank, const CellKey& key) {
  const std::uint32_t cluster = addCluster(), index = branches_.add();
  Branch& branch = branches_[index];
  branch.bounds = node(sibling).bounds;
  branch.bit = CellKey::bitOf(rank);
  branch.rank = static_cast<std::uint8_t>(rank);
  branch.prefix = key;
  branch.children[key[branch.bit]] = cluster | kCluster;
  branch.children[1 - key[branch.bit]] = sibling;
  replace(sibling, index);
  node(sibling).parent = clusters_[cluster].parent = index;
  return cluster;
}

void ClusterTree::enlist(std::uint32_t id, std::uint32_t cluster) {
  PlacedBox& placed = boxes_[id];
  placed.home = cluster;
  placed.index = clusters_[cluster].count++;
  members_[cluster][placed.index] = id;
  grow(cluster, placed.box);
}

// Sends away the members that have wandered out of the cell, and halves the rest unless that made enough room.
void ClusterTree::split(std::uint32_t cluster) {
  std::array<std::uint32_t, kSplitAt> ids;
  std::array<CellKey, kSplitAt> keys;
  for (const std::uint32_t id : members(cluster)) prefetch(&boxes_[id]);
  std::uint32_t count = 0;
  unsigned rank = CellKey::kRanks;
  for (const std::uint32_t id : members(cluster)) {
    keys[count] = CellKey(boxes_[id].box, id);
    if (belongs(keys[count], cluster)) {
      rank = std::min(rank, keys[count].firstDifference(keys[0]));
      ids[count++] = id;
    } else {
      homeless_.push_back(id);
    }
  }
  clusters_[cluster].count = 0;
  clusters_[cluster].bounds = {};
  notes_.eraseAll(clusters_[cluster].sheet);

  const bool halve = count > kSplitAt * 3 / 4;
  const std::uint32_t other = halve ? branchOff(cluster | kCluster, rank, keys[0]) : cluster;
  for (std::uint32_t i = 0; i < count; ++i) enlist(ids[i], keys[i].firstDifference(keys[0]) > rank ? other : cluster);
  refitAbove(cluster | kCluster);
}

// Removes a cluster whose members have all gone, and the branch above it.
void ClusterTree::dissolve(std::uint32_t cluster) {
  const std::uint32_t parent = clusters_[cluster].parent;
  notes_.eraseAll(clusters_[cluster].sheet);
  clusters_.remove(cluster);
  if (parent == kNone) {
    root_ = kNone;
    return;
  }
  const Link sibling = branches_[parent].children[branches_[parent].children[0] == (cluster | kCluster)];
  replace(parent, sibling);
  branches_.remove(parent);
  refitAbove(sibling);
}

void ClusterTree::replace(Link old, Link with) {
  const std::uint32_t parent = node(with).parent = node(old).parent;
  (parent == kNone ? root_ : branches_[parent].children[branches_[parent].children[1] == old]) = with;
}

void ClusterTree::grow(std::uint32_t cluster, const Aabb& box) {
  for (Node* at = &clusters_[cluster]; !at->bounds.contains(box); at = &branches_[at->parent]) {
    at->bounds.add(box);
    if (at->parent == kNone) break;
  }
}

void ClusterTree::refitAbove(Link link) {
  for (std::uint32_t at = node(link).parent; at != kNone; at = branches_[at].parent) {
    Branch& branch = branches_[at];
    branch.bounds = node(branch.children[0]).bounds;
    branch.bounds.add(node(branch.children[1]).bounds);
  }
}

std::size_t ClusterTree::heldBytes() const { return heldBy(branches_, clusters_, members_, boxes_, homeless_, notes_); }

bool ClusterTree::validate() const { return homeless_.empty() && (root_ == kNone || validate(root_, kNone)); }

bool ClusterTree::validate(Link link, std::uint32_t parent) const {
  const Node& here = node(link);
  if (here.parent != parent || (parent != kNone && !branches_[parent].bounds.contains(here.bounds))) return false;
  if (!(link & kCluster)) {
    const Branch& branch = branches_[link];
    return (parent == kNone || branches_[parent].rank < branch.rank) && validate(branch.children[0], link) &&
           validate(branch.children[1], link);
  }
  std::uint32_t index = 0;
  for (const std::uint32_t id : members(link ^ kCluster)) {
    const PlacedBox& placed = boxes_[id];
    if (placed.home != (link ^ kCluster) || placed.index != index++ || !here.bounds.contains(placed.box)) return false;
  }
  return index > 0 && index < kSplitAt && clusters_[link ^ kCluster].sheet.written >> index == 0;
}

}  // namespace detail
}  // namespace tercet
