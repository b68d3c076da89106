#pragma once

#include <tercet/spatial/partition.h>

#include <array>

#include "spatial/box_filters.h"
#include "spatial/built_in_partition.h"
#include "spatial/cell_key.h"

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

  // Whether links, ranks and bounds all agree.
  bool validate() const;

 private:
  static constexpr std::uint32_t kSplitAt = 64;
  static constexpr std::uint32_t kMergeAt = 24;  // in two sibling clusters together

  // A link names a branch, or a cluster with this bit added.
  using Link = std::uint32_t;
  static constexpr Link kCluster = 0x80000000;

  struct Node {
    Aabb bounds;
    std::uint32_t parent = kNone;
  };
  struct Cluster : Node {
    std::uint32_t count = 0;
  };
  struct alignas(64) Branch : Node {
    std::array<Link, 2> children{};
    CellKey::Bit bit;       // picks the child
    std::uint8_t rank = 0;  // of that bit
    CellKey prefix;         // every key that belongs here agrees with this one before `rank`
  };

  Node& node(Link link);
  const Node& node(Link link) const { return const_cast<ClusterTree*>(this)->node(link); }
  std::span<const std::uint32_t> members(std::uint32_t cluster) const;
  bool belongs(const CellKey& key, std::uint32_t cluster) const;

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

  template <class Filter>
  void query(const Filter& filter, std::vector<std::uint32_t>& ids) const;
  void appendCells(const Frustum& frustum, Link link, std::vector<PartitionCell>& found) const;
  bool validate(Link link, std::uint32_t parent) const;

  Link root_ = kNone;
  Slab<Branch> branches_;
  Slab<Cluster> clusters_;
  LargeVector<std::array<std::uint32_t, kSplitAt>> members_;  // by cluster
  Column<PlacedBox> boxes_;                                   // by id
  std::vector<std::uint32_t> homeless_;                       // waiting to be inserted
};

}  // namespace tercet::detail
