#pragma once

#include <tercet/spatial/partition.h>

#include <array>

#include "core/function_ref.h"
#include "spatial/box_filters.h"
#include "spatial/built_in_partition.h"
#include "spatial/cell_key.h"
#include "spatial/cluster_notes.h"

namespace tercet::detail {

// Clusters of up to 63 neighbours at the leaves of a radix tree over CellKey. The tree's shape follows from where the
// boxes are, not from the order they came in, so it needs no balancing and does not decay as they move.
//
// A box may wander anywhere within its cluster's bounds at the cost of one comparison. When it leaves them, either
// the bounds grow with some slack, or, if its centre is now in another cluster's cell, it changes cluster.
class ClusterTree final : public BuiltInPartition {
 public:
  void place(std::span<const PartitionItem> items) override;
  void remove(std::uint32_t id) override;
  void cull(const Frustum& frustum, std::vector<std::uint32_t>& ids) const override;
  void overlap(const Aabb& region, std::vector<std::uint32_t>& ids) const override;
  void cells(const Frustum& frustum, std::vector<PartitionCell>& found) const override;
  const Aabb& boxOf(std::uint32_t id) const override { return boxes_[id].box; }
  std::size_t heldBytes() const override;

  // A member's note lasts until it is erased, or for as long as the member keeps its cluster.
  using Note = ClusterNotes::Note;
  void writeNote(std::uint32_t id, Note note);
  void eraseNote(std::uint32_t id);  // the id need not be here
  void eraseNotes();
  void prefetchForNote(std::uint32_t id) const { prefetch(&boxes_[id]); }

  // Where notes go: room for so many, of which the last so many then prove unneeded.
  struct NoteRoom {
    FunctionRef<void*(std::size_t)> reserve;
    FunctionRef<void(std::size_t)> giveBack;
  };

  // A member with a note gives that in place of its id.
  void cull(const Frustum& frustum, std::vector<std::uint32_t>& ids, NoteRoom room) const;

  // In a loop of removals, asks for the memory of two that are to come. Neither id need be here.
  void prefetchForRemoval(std::uint32_t soon, std::uint32_t later) const;

  // Whether links, ranks and bounds all agree.
  bool validate() const;

 private:
  static constexpr std::uint32_t kSplitAt = ClusterNotes::kMostMembers;
  static constexpr std::uint32_t kMergeAt = 24;  // in two sibling clusters together

  static constexpr std::size_t kScouts = 16;

  // A link names a branch, or a cluster with this bit added.
  using Link = std::uint32_t;
  static constexpr Link kCluster = 0x80000000;

  struct Node {
    Aabb bounds;
    std::uint32_t parent = kNone;
  };
  struct alignas(64) Cluster : Node {
    std::uint32_t count = 0;
    ClusterNotes::Sheet sheet;
  };
  struct alignas(64) Branch : Node {
    std::array<Link, 2> children{};
    CellKey::Bit bit;       // picks the child
    std::uint8_t rank = 0;  // of that bit
    CellKey prefix;         // every key that belongs here agrees with this one before `rank`
  };

  struct Reached {
    Link link;
    bool inside;  // the query's volume, wholly
  };

  Node& node(Link link) {
    if (link & kCluster) return clusters_[link ^ kCluster];
    return branches_[link];
  }
  const Node& node(Link link) const { return const_cast<ClusterTree*>(this)->node(link); }
  std::span<const std::uint32_t> members(std::uint32_t cluster) const {
    return {members_[cluster].data(), clusters_[cluster].count};
  }
  bool belongs(const CellKey& key, std::uint32_t cluster) const;

  void prefetchMembers(std::uint32_t cluster, std::uint32_t count) const {
    for (std::uint32_t index = 0; index < count; index += 16) prefetch(&members_[cluster][index]);
  }
  void scout(std::span<const PartitionItem> items) const;
  void relocate(std::uint32_t id);
  void insert(std::uint32_t id);
  std::uint32_t clusterFor(const CellKey& key);
  std::uint32_t addCluster();
  std::uint32_t branchOff(Link sibling, unsigned rank, const CellKey& key);
  void enlist(std::uint32_t id, std::uint32_t cluster);
  void split(std::uint32_t cluster);
  void dissolve(std::uint32_t cluster);
  void replace(Link old, Link with);
  void grow(std::uint32_t cluster, const Aabb& box);
  void refitAbove(Link link);

  bool validate(Link link, std::uint32_t parent) const;

  // cluster_tree_search.cpp
  template <class Filter>
  std::size_t findClusters(const Filter& filter) const;
  template <class Filter>
  void query(const Filter& filter, std::vector<std::uint32_t>& ids, const NoteRoom* room) const;

  Link root_ = kNone;
  Slab<Branch> branches_;
  Slab<Cluster> clusters_;
  LargeVector<std::array<std::uint32_t, kSplitAt>> members_;  // by cluster
  Column<PlacedBox> boxes_;                                   // by id
  std::vector<std::uint32_t> homeless_;                       // waiting to be inserted
  ClusterNotes notes_;

  // Working space, so a tree answers one query at a time. The second lists clusters by number.
  mutable std::vector<Reached> waiting_, reached_;
};

}  // namespace tercet::detail
