#pragma once

#include <tercet/spatial/partition.h>

#include "effects/object_rows.h"
#include "render/draw_list.h"
#include "render/effects/object_values.h"
#include "render/moving_poses.h"
#include "spatial/cluster_tree.h"

namespace tercet::detail {

// The render thread's copy of the scene, kept up from packets and arranged for culling.
//
// Each object with children is a group, with one bound in its own space around all that is below it. So a tree that
// moves as a whole costs one update, and one test when it is out of sight. The root, and any group with many
// children, finds them through a partition in its own space.
class RenderScene {
 public:
  enum Flag : std::uint32_t {
    kHidden = 1 << 0,
    kGroup = 1 << 1,
    kNested = 1 << 2,                // its parent is not the root
    kScaled = 1 << 3,                // since its spawn
    kLayered = 1 << 4,               // it has layers of its own
    kBlended = 1 << 5,               // some part of its look is
    kLanky = 1 << 6,                 // a cube around its origin would be a poor bound
    kBounded = 1 << 7,               // it has something to show, and is in its parent's partition if there is one
    kSwept = 1 << 8,                 // its bounds make room for motion
    kMirrored = 1 << 9,              // in the world, when its instance was kept
    kDetailed = 1 << 10,             // its look has levels of detail
    kPosed = 1 << 11,                // its look is posed
    kOwnExtent = 1 << 12,            // which replaces its look's
    kLight = 1 << 13,                // it has an extent and no look
    kOnBone = 1 << 14,               // the Poser knows its transform
    kFlying = 1 << 15,               // it is among the fliers(), and not in the partition
    kOwnValues = kHasOwnParameters,  // the same bit as in its instance's number
  };

  // All that culling reads for an object at rest.
  struct Object {
    std::uint32_t look = kNone;
    std::uint32_t instance = 0;  // its serial number in the InstanceTable; 0 after any change
    float reach = 0;             // from its origin to its mesh's farthest vertex, scaled
    std::uint32_t flags = 0;
  };

  // A box, and a sphere about the origin of the same space. The sphere keeps nested turned boxes from swelling.
  struct Extent {
    Aabb box;
    float reach = 0;
  };

  // Where in its parent's space a bone's origin may be, and the most that it may magnify.
  struct BoneRange {
    Extent origin;
    float scale = 1;
  };

  struct Group {
    std::uint32_t slot = kNone;
    std::vector<std::uint32_t> children;   // the root lists none
    std::unique_ptr<Partition> partition;  // its ids index `children`; the root's are slots
    ClusterTree* clusters =
        nullptr;  // the partition, if it is one. Its notes are the DrawList items of children at rest
    std::pair<std::uint32_t, std::uint32_t>
        notedWith{};  // the first serial number of the table, and the first valid one
    Extent extent;
    std::uint32_t movedAt = 0;  // instances below it with a lower serial number are out of date
    std::size_t changes = 0;    // since the extent was last worked out afresh
    std::uint32_t dirtyChildren = 0;
    bool dirty = false;
  };

  struct LookShape {
    Extent extent{};
    std::uint32_t flags = 0;  // those of kLookFlags that hold
    std::uint32_t levels = 1;
    bool inUse = false;
    std::array<float, kDetailLevels> errors{};  // of each level, as a share of the extent's reach
  };

  RenderScene();

  // `nextInstance` is the serial number that the InstanceTable will give next.
  void apply(const Packet& packet, std::uint32_t nextInstance);

  // Gives a live object bounds of its own, in its own space, until it is destroyed or `extent` is empty. With `light`,
  // it is found as a light. Call settle() after the last.
  void setOwnExtent(std::uint32_t slot, const std::optional<Extent>& extent, bool light = false);
  void setOnBone(std::uint32_t slot, const std::optional<BoneRange>& range);
  void settle() { refitDirtyGroups(); }

  // Shrinks the bounds of objects that have come to rest.
  void tighten(std::span<const std::uint32_t> slots);

  // For when the InstanceTable's serial numbers start again.
  void forgetInstances();

  const MovingPoses& poses() const { return poses_; }
  Object& object(std::uint32_t slot) { return objects_[slot]; }
  const Group& group(std::uint32_t slot) const { return groups_[links_[slot].group]; }
  Group& groupOf(std::uint32_t slot) { return groups_[links_[slot].group]; }
  const LookShape& shape(std::uint32_t look) const { return shapes_[look]; }
  const Object& object(std::uint32_t slot) const { return objects_[slot]; }

  // Compact children of the root that are too fast to be worth placing in its partition. The list is made anew from
  // each packet, and only those that still have kFlying count.
  std::span<const MovingCube> fliers() const { return fliers_; }

  // Whether the object itself, apart from its children, has an extent; and that extent.
  static bool filled(const Object& object) { return object.look != kNone || (object.flags & kLight); }
  const Extent& extent(std::uint32_t slot) const {
    return objects_[slot].flags & kOwnExtent ? ownExtents_[slot] : shapes_[objects_[slot].look].extent;
  }

  std::uint32_t parent(std::uint32_t slot) const { return slot == kRootSlot ? kNone : links_[slot].parent; }
  std::uint32_t layers(std::uint32_t slot) const { return layers_[slot]; }
  std::uint32_t shownLayers(std::uint32_t slot) const;  // its own or inherited; none if it or an ancestor is hidden
  std::span<const Affine> ownValues(std::uint32_t slot) const { return ownValues_.of(slot); }

  std::size_t heldBytes() const {
    return heldBy(poses_, objects_, links_, layers_, ownExtents_, boneRanges_, shapes_, fliers_, lastFliers_);
  }
  const Slab<Group>& groups() const { return groups_; }

 private:
  // Few enough to stay in the cache until the partition reads them.
  static constexpr std::size_t kPlacementBatch = 256;
  static constexpr std::size_t kMostSpareLists = 4096, kLongestSpareList = 16;
  static constexpr std::uint32_t kLookFlags = kBlended | kLanky | kDetailed | kPosed;

  struct Links {
    std::uint32_t parent = kRootSlot;  // a free slot is an empty child of the root, which costs nothing
    std::uint32_t index = 0;           // among its parent's children
    std::uint32_t group = kNone;
  };

  // In its parent's partition.
  static std::uint32_t idOf(std::uint32_t slot, const Links& links) {
    return links.parent == kRootSlot ? slot : links.index;
  }

  // render_scene.cpp: records and links
  void setShape(const LookRecord& record);
  void refreshUsers();
  void extentChanged(std::uint32_t slot);
  void applyStates(std::span<const StateRecord> records);
  void prefetchAhead(std::span<const StateRecord> records, std::size_t index);
  void applyPoses(std::span<const PoseRecord> records);
  void applyValues(const EffectChanges& changes);
  void unlink(std::uint32_t slot);
  void link(std::uint32_t slot, std::uint32_t parent);
  void setState(const StateRecord& record);
  void updateReach(std::uint32_t slot);
  void invalidate(std::uint32_t slot);
  void forgetInstance(std::uint32_t slot);

  // render_scene_bounds.cpp: extents and partitions
  Extent extentInParent(std::uint32_t slot) const;
  void placeEscaped(std::span<const std::uint32_t> slots);
  bool fly(std::uint32_t slot, float reach);
  bool placeCube(std::uint32_t slot);
  void landStoppedFliers();
  void rebound(std::uint32_t slot);
  void markDirty(std::uint32_t slot);
  void refitDirtyGroups();
  void refit(Group& group);
  void repartition(Group& group);
  void repartitionAll();
  void removeFromPartition(std::uint32_t slot);
  void flushPlacements();

  void place(Partition* partition, std::uint32_t id, const Aabb& box) {
    if (partition != placingIn_ || placementCount_ == kPlacementBatch) [[unlikely]] {
      flushPlacements();
      placingIn_ = partition;
    }
    placements_[placementCount_++] = {id, box};
  }

  MovingPoses poses_;
  Column<Object> objects_;
  SparseColumn<Links> links_;
  SparseColumn<std::uint32_t> layers_;
  SparseColumn<Extent> ownExtents_;
  SparseColumn<BoneRange> boneRanges_;
  ObjectValues ownValues_;
  Slab<Group> groups_;
  std::vector<std::vector<std::uint32_t>>
      spareLists_;            // of children, so that a stream of small trees allocates nothing
  Partition* top_ = nullptr;  // the root's
  ScratchVector<MovingCube> fliers_, lastFliers_;
  std::size_t flownAgain_ = 0;  // how many are in both
  std::vector<LookShape> shapes_;
  std::shared_ptr<const PartitionFactory> factory_;
  std::uint32_t nextInstance_ = 0;

  std::vector<std::uint32_t> reshaped_, dirty_;  // slots of groups
  std::vector<std::uint32_t> outgrown_;          // looks whose objects need new bounds or flags
  std::vector<std::uint32_t> replaced_;          // slots whose id in a partition has changed
  Partition* placingIn_ = nullptr;
  std::array<PartitionItem, kPlacementBatch> placements_;
  std::size_t placementCount_ = 0;
};

}  // namespace tercet::detail
