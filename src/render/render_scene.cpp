#include "render/render_scene.h"

#include <algorithm>

namespace tercet::detail {
namespace {

std::uint32_t parentIn(const StateRecord& record) { return record.parent == kNone ? kRootSlot : record.parent; }

}  // namespace

RenderScene::RenderScene() {
  objects_.reserve(1);
  poses_.reserve(1);
  objects_[kRootSlot].flags = kGroup;
  links_.edit(kRootSlot).group = groups_.add();
  groupOf(kRootSlot).slot = kRootSlot;
  repartition(groupOf(kRootSlot));
}

void RenderScene::apply(const Packet& packet, std::uint32_t nextInstance) {
  nextInstance_ = nextInstance;
  if (factory_ != packet.stage.partition) {
    factory_ = packet.stage.partition;
    repartitionAll();
  }
  poses_.beginPacket(packet);
  for (const LookRecord& record : packet.looks) setShape(record);
  applyStates(packet.states);
  for (const VelocityRecord& record : packet.velocities) poses_.setVelocity(record);
  for (const ScaleRecord& record : packet.scales) {
    poses_.setScale(record);
    objects_[record.slot()].flags |= kScaled | (poses_.changing(record.slot()) ? kSwept : 0u);
    updateReach(record.slot());
    poses_.clearLeeway(record.slot());
  }
  applyPoses(packet.poses);

  // A spawn has a pose record, which has just seen to its bounds, unless it has been destroyed as well.
  for (const StateRecord& record : packet.states) {
    if (!(record.tag & StateRecord::kSpawned) || record.parent == kNone) rebound(record.slot());
  }
  for (const std::uint32_t slot : replaced_) rebound(slot);
  for (const std::uint32_t slot : reshaped_) markDirty(slot);
  replaced_.clear();
  reshaped_.clear();
  refitDirtyGroups();
}

void RenderScene::forgetInstances() {
  for (std::uint32_t slot = 0; slot < objects_.capacity(); ++slot) objects_[slot].instance = 0;
  for (std::uint32_t index = 0; index < groups_.size(); ++index) groups_[index].movedAt = 0;
}

void RenderScene::setShape(const LookRecord& record) {
  shapes_.resize(std::max<std::size_t>(shapes_.size(), record.id + 1));
  LookShape& shape = shapes_[record.id] = {};
  if (!record.look) return;
  shape.extent = {record.look->mesh->bounds(), record.look->mesh->radius()};
  // The cube is quicker to move, and good enough while it is small or the mesh fills a fair part of it.
  const Vec3 size = shape.extent.box.size();
  if (shape.extent.box.empty() || std::min({size.x, size.y, size.z}) < 0.5f * shape.extent.reach) shape.flags |= kLanky;
  for (const Look::Part& part : record.look->parts) {
    if (has(part.states, RenderState::AlphaBlend | RenderState::AdditiveBlend)) shape.flags |= kBlended;
  }
}

void RenderScene::applyStates(std::span<const StateRecord> records) {
  std::uint32_t highest = 0;
  for (const StateRecord& record : records) highest = std::max(highest, record.slot());
  objects_.reserve(std::size_t{highest} + 1);
  poses_.reserve(std::size_t{highest} + 1);

  // Links may form a loop until the last record is in, so nothing here follows them upwards.
  for (const StateRecord& record : records) {
    if (parentIn(record) != links_[record.slot()].parent) {
      unlink(record.slot());
      link(record.slot(), parentIn(record));
    }
    setState(record);
  }
}

void RenderScene::applyPoses(std::span<const PoseRecord> records) {
  std::uint32_t slots[kPlacementBatch];
  for (std::size_t count = 0; !records.empty(); records = records.subspan(count)) {
    count = std::min(records.size(), kPlacementBatch);
    const std::span escaped(slots, poses_.setPoses(records, count, slots));
    for (const std::uint32_t slot : escaped) prefetch(&objects_[slot]);
    for (const std::uint32_t slot : escaped) {
      invalidate(slot);
      if (!placeCube(slot)) rebound(slot);
    }
  }
}

void RenderScene::unlink(std::uint32_t slot) {
  removeFromPartition(slot);
  const Links links = links_[slot];
  if (links.parent == kRootSlot) return;

  // The last child takes its index, and so its id in the partition.
  Group& group = groupOf(links.parent);
  const std::uint32_t last = group.children.back();
  const bool replaces = group.partition && (objects_[last].flags & kBounded);
  if (replaces) removeFromPartition(last);
  group.children[links.index] = last;
  group.children.pop_back();
  links_.edit(last).index = links.index;
  if (replaces) replaced_.push_back(last);
  ++group.changes;
  reshaped_.push_back(links.parent);
}

void RenderScene::link(std::uint32_t slot, std::uint32_t parent) {
  links_.edit(slot).parent = parent;
  if (parent == kRootSlot) return;
  if (!(objects_[parent].flags & kGroup)) {
    objects_[parent].flags |= kGroup;
    links_.edit(parent).group = groups_.add();
    groupOf(parent).slot = parent;
  }
  Group& group = groupOf(parent);
  links_.edit(slot).index = static_cast<std::uint32_t>(group.children.size());
  group.children.push_back(slot);
  ++group.changes;
  if (reshaped_.empty() || reshaped_.back() != parent) reshaped_.push_back(parent);
}

void RenderScene::setState(const StateRecord& record) {
  const std::uint32_t slot = record.slot();
  Object& object = objects_[slot];
  if (record.tag & StateRecord::kSpawned) {
    poses_.resetScale(slot);
    poses_.clearLeeway(slot);
    object.flags &= ~kScaled;
  }
  if (record.layers != layers_[slot]) layers_.edit(slot) = record.layers;
  object.look = record.look;
  object.flags = (object.flags & (kGroup | kScaled | kBounded | kSwept)) |
                 (record.tag & StateRecord::kHidden ? kHidden : 0u) | (parentIn(record) != kRootSlot ? kNested : 0u) |
                 (record.layers != 0 ? kLayered : 0u) | (record.look != kNone ? shapes_[record.look].flags : 0u);
  updateReach(slot);
  invalidate(slot);
  if ((object.flags & kGroup) && slot != kRootSlot) {
    ++groupOf(slot).changes;
    reshaped_.push_back(slot);
  }
}

void RenderScene::updateReach(std::uint32_t slot) {
  Object& object = objects_[slot];
  object.reach = object.look == kNone ? 0 : shapes_[object.look].extent.reach;
  if (object.flags & kScaled) object.reach *= poses_.largestScale(slot);
}

void RenderScene::invalidate(std::uint32_t slot) {
  objects_[slot].instance = 0;
  if (objects_[slot].flags & kGroup) groupOf(slot).movedAt = nextInstance_;
}

}  // namespace tercet::detail
