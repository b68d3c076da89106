#include <algorithm>

#include "render/render_scene.h"

namespace tercet::detail {
namespace {

// A group gets a partition above the first number of children, and keeps it down to the second.
constexpr std::size_t kPartitionAbove = 128, kPartitionDownTo = 32;

// A group's extent grows at once, but is shrunk only after this many more changes than it has children.
constexpr std::size_t kChangesBeforeShrinking = 32;

// The leeway never exceeds the object's own reach, so that little is drawn for nothing.
constexpr float kTicksOfLeeway = 16;

// An object that goes farther than this share of its reach in a tick would need a new place every few ticks. Testing it
// by itself in each view costs much less.
constexpr float kFlyingSpeed = 0.25f;

bool add(RenderScene::Extent& whole, const RenderScene::Extent& part) {
  if (part.box.empty() || (whole.box.contains(part.box) && part.reach <= whole.reach)) return false;
  whole.box.add(part.box);
  whole.reach = std::max(whole.reach, part.reach);
  return true;
}

}  // namespace

void RenderScene::tighten(std::span<const std::uint32_t> slots) {
  for (const std::uint32_t slot : slots) {
    updateReach(slot);
    rebound(slot);
  }
  refitDirtyGroups();
}

// Covers every phase until the next packet. It is empty for what cannot be seen, such as a pose with a NaN in it.
RenderScene::Extent RenderScene::extentInParent(std::uint32_t slot) const {
  const Object& object = objects_[slot];
  if ((object.flags & kHidden) || (!(object.flags & kGroup) && !filled(object))) return {};
  const Extent& local = object.flags & kGroup ? group(slot).extent : extent(slot);
  if (local.box.empty()) return {};
  if (object.flags & kOnBone) {
    const auto& [origin, scale] = boneRanges_[slot];
    const float around = local.reach * scale;
    if (!(origin.reach + around < kMaxCoordinate)) return {};
    return {{origin.box.min - around, origin.box.max + around}, origin.reach + around};
  }

  const MovingPoses::Pose& pose = poses_.pose(slot);
  const Vec3 sweep = kMaxPhase * poses_.step(slot).abs().vec3();
  const float reach = local.reach * poses_.largestScale(slot);
  const float farthest = glm::length(pose.position) + glm::length(sweep) + reach;
  if (!(farthest + glm::dot(pose.rotation, pose.rotation) < kMaxCoordinate)) return {};

  Aabb box = Aabb::around(pose.position, Vec3(reach));
  if ((object.flags & (kGroup | kLanky)) && !poses_.turning(slot) && poses_.scaleStep(slot) == Vec3(0)) {
    Affine matrix = Affine::fromPose(Float4(pose.position, 0), Float4(pose.rotation));
    matrix.scale(poses_.scale(slot));
    const Aabb turned = matrix.box(local.box);
    box = {glm::clamp(turned.min, box.min, box.max), glm::clamp(turned.max, box.min, box.max)};
  }
  return {{box.min - sweep, box.max + sweep}, farthest};
}

void RenderScene::placeEscaped(std::span<const std::uint32_t> slots) {
  for (const std::uint32_t slot : slots) prefetch(&objects_[slot]);
  for (const std::uint32_t slot : slots) {
    const Object& object = objects_[slot];
    if ((object.flags & (kFlying | kGroup)) == kFlying && fly(slot, object.reach)) {
      ++flownAgain_;
      continue;
    }
    invalidate(slot);
    if (!placeCube(slot)) rebound(slot);
  }
}

// Lists it among the fliers, if it is fast enough and its numbers are sound.
inline bool RenderScene::fly(std::uint32_t slot, float reach) {
  const Float4 step = poses_.step(slot), speed = step.abs();
  if (lanesAtMost(speed, Float4(kFlyingSpeed * reach)) == 15) return false;
  const MovingPoses::Pose& pose = poses_.pose(slot);
  const Float4 cube = Float4::load(&pose.position).xyz() + Float4(reach).w();
  if (lanesAtMost(cube.abs() + speed + Float4::load(&pose.rotation).abs(), Float4(kMaxCoordinate)) != 15) return false;
  MovingCube& flier = fliers_.emplace_back();
  cube.store(&flier.center);
  step.tagged(slot).store(&flier.step);
  return true;
}

// The quick way for the usual object: a compact child of the root with none of its own. A cube around its origin
// bounds it however it turns, and one in motion gets leeway for some ticks more. False for any other object.
bool RenderScene::placeCube(std::uint32_t slot) {
  Object& object = objects_[slot];
  if (object.look == kNone && !(object.flags & (kGroup | kBounded | kLight))) {
    if (poses_.moving(slot)) poses_.setLeeway(slot, kMaxCoordinate);  // it has no bounds to leave
    return true;
  }
  if ((object.flags & (kHidden | kGroup | kNested | kLanky)) || !filled(object)) return false;
  if (fly(slot, object.reach)) {
    removeFromPartition(slot);
    poses_.clearLeeway(slot);
    object.flags |= kFlying | kSwept;
    return true;
  }
  const MovingPoses::Pose& pose = poses_.pose(slot);
  const float speed = poses_.step(slot).abs().largest().get<0>();
  const float leeway = kMaxPhase * speed + std::min(kTicksOfLeeway * speed, object.reach);
  const Float4 position = Float4::load(&pose.position).xyz(), half(object.reach + leeway);
  if (lanesAtMost(position.abs() + half + Float4::load(&pose.rotation).abs(), Float4(kMaxCoordinate)) != 15)
    return false;

  if (poses_.moving(slot)) poses_.setLeeway(slot, leeway);
  object.flags = (object.flags & ~kFlying) | kBounded | (speed > 0 ? kSwept : 0u);
  place(top_, slot, {(position - half).vec3(), (position + half).vec3()});
  return true;
}

// A stop sends no record.
void RenderScene::landStoppedFliers() {
  if (std::exchange(flownAgain_, 0) == lastFliers_.size()) return;
  for (const MovingCube& flier : lastFliers_) {
    if (!poses_.moving(flier.id) && (objects_[flier.id].flags & kFlying)) rebound(flier.id);
  }
}

// Brings the slot's entry in its parent up to date.
void RenderScene::rebound(std::uint32_t slot) {
  if (slot == kRootSlot) return;
  poses_.clearLeeway(slot);
  const Extent placed = extentInParent(slot);
  const Links& links = links_[slot];
  Group& parent = groupOf(links.parent);
  std::uint32_t& flags = objects_[slot].flags;
  flags &= ~kFlying;
  if (placed.box.empty()) {
    removeFromPartition(slot);
  } else {
    flags = (flags & ~kSwept) | kBounded | (poses_.changing(slot) ? kSwept : 0u);
    if (parent.partition) place(parent.partition.get(), idOf(slot, links), placed.box);
  }
  if (links.parent == kRootSlot) return;
  const bool grew = add(parent.extent, placed);
  if (++parent.changes > parent.children.size() + kChangesBeforeShrinking || grew) markDirty(links.parent);
}

void RenderScene::markDirty(std::uint32_t slot) {
  while (slot != kRootSlot && !std::exchange(groupOf(slot).dirty, true)) {
    dirty_.push_back(slot);
    slot = links_[slot].parent;
    if (slot != kRootSlot) ++groupOf(slot).dirtyChildren;
  }
}

// Children before parents, and each group once, however many of its descendants have changed.
void RenderScene::refitDirtyGroups() {
  for (std::uint32_t slot : dirty_) {
    while (slot != kRootSlot && (objects_[slot].flags & kGroup) && groupOf(slot).dirty &&
           groupOf(slot).dirtyChildren == 0) {
      refit(groupOf(slot));
      rebound(slot);
      slot = links_[slot].parent;
      if (slot != kRootSlot) --groupOf(slot).dirtyChildren;
    }
  }
  dirty_.clear();
  flushPlacements();
}

void RenderScene::refit(Group& group) {
  group.dirty = false;
  if (group.children.size() < kPartitionDownTo && group.partition) {
    flushPlacements();
    group.partition.reset();
    group.clusters = nullptr;
  } else if (group.children.size() > kPartitionAbove && !group.partition) {
    repartition(group);
  }
  const std::uint32_t slot = group.slot;
  if (group.children.empty()) {
    objects_[slot].flags &= ~kGroup;
    if (spareLists_.size() < kMostSpareLists && group.children.capacity() <= kLongestSpareList)
      spareLists_.push_back(std::move(group.children));
    return groups_.remove(std::exchange(links_.edit(slot).group, kNone));
  }
  if (group.changes >= group.children.size()) {
    group.changes = 0;
    group.extent = {};
    for (const std::uint32_t child : group.children) add(group.extent, extentInParent(child));
  }
  if (filled(objects_[slot])) add(group.extent, extent(slot));
}

void RenderScene::repartition(Group& group) {
  flushPlacements();
  group.partition = factory_ ? (*factory_)() : makeClusterPartition();
  if (!group.partition) fail("the factory given to setPartition() made no partition");
  group.clusters = dynamic_cast<ClusterTree*>(group.partition.get());
  if (group.slot == kRootSlot) top_ = group.partition.get();
  const auto enter = [&](std::uint32_t slot, std::uint32_t id) {
    if (!(objects_[slot].flags & kBounded)) return;
    poses_.clearLeeway(slot);
    if (const Aabb box = extentInParent(slot).box; !box.empty()) return place(group.partition.get(), id, box);
    objects_[slot].flags &= ~kBounded;
  };
  for (std::uint32_t index = 0; index < group.children.size(); ++index) enter(group.children[index], index);
  for (std::uint32_t slot = kRootSlot + 1; group.slot == kRootSlot && slot < objects_.capacity(); ++slot) {
    if (!(objects_[slot].flags & kNested)) enter(slot, slot);
  }
}

void RenderScene::repartitionAll() {
  for (std::uint32_t index = 0; index < groups_.size(); ++index) {
    if (groups_[index].partition) repartition(groups_[index]);
  }
}

void RenderScene::removeFromPartition(std::uint32_t slot) {
  if (!(objects_[slot].flags & kBounded)) return;
  objects_[slot].flags &= ~kBounded;
  const Links& links = links_[slot];
  if (Partition* partition = groupOf(links.parent).partition.get()) {
    flushPlacements();
    partition->remove(idOf(slot, links));
  }
}

void RenderScene::flushPlacements() {
  if (placementCount_ > 0) placingIn_->place(std::span(placements_).first(std::exchange(placementCount_, 0)));
}

}  // namespace tercet::detail
