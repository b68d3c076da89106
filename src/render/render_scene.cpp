#include "render/render_scene.h"

#include <algorithm>

namespace tercet::detail {
namespace {

std::uint32_t parentIn(const StateRecord& record) { return record.parent == kNone ? kRootSlot : record.parent; }

RenderScene::LookShape shapeOf(const Look& look) {
  RenderScene::LookShape shape{.extent = {look.mesh->bounds(), look.mesh->radius()}};
  // The cube is quicker to move, and good enough while it is small or the mesh fills a fair part of it.
  const Vec3 size = shape.extent.box.size();
  if (shape.extent.box.empty() || std::min({size.x, size.y, size.z}) < 0.5f * shape.extent.reach)
    shape.flags |= RenderScene::kLanky;
  if (look.posed) shape.flags |= RenderScene::kPosed;
  for (const Look::Part& part : look.parts) {
    if (has(part.states, RenderState::AlphaBlend | RenderState::AdditiveBlend)) shape.flags |= RenderScene::kBlended;
  }
  // A part with fewer levels stays at its last.
  for (const MeshData& part : look.mesh->parts()) {
    const std::size_t count = std::min<std::size_t>(part.detailLevels.size(), kDetailLevels - 1);
    if (count == 0 || !(shape.extent.reach > 0)) continue;
    shape.levels = std::max(shape.levels, static_cast<std::uint32_t>(count + 1));
    shape.flags |= RenderScene::kDetailed;
    for (std::size_t level = 1; level < kDetailLevels; ++level) {
      const float error = part.detailLevels[std::min(level, count) - 1].error / shape.extent.reach;
      shape.errors[level] = std::max(shape.errors[level], error);
    }
  }
  return shape;
}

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
  fliers_.swap(lastFliers_);
  fliers_.clear();
  for (const LookRecord& record : packet.looks) setShape(record);
  applyStates(packet.states);
  applyValues(packet.effects);
  for (const VelocityRecord& record : packet.velocities) poses_.setVelocity(record);
  for (const ScaleRecord& record : packet.scales) {
    poses_.setScale(record);
    objects_[record.slot()].flags |= kScaled | (poses_.changing(record.slot()) ? kSwept : 0u);
    updateReach(record.slot());
    poses_.clearLeeway(record.slot());
  }
  for (std::size_t first = 0; first < packet.poses.size(); first += kBulkChange) {
    const auto run =
        std::span(packet.poses).subspan(first, std::min<std::size_t>(packet.poses.size() - first, kBulkChange));
    applyPoses(run);
    packet.doneWith(run);
  }

  // A spawn has a pose record, which has just seen to its bounds, unless it has been destroyed as well.
  for (std::size_t i = 0; i < packet.states.size(); ++i) {
    prefetchAhead(packet.states, i);
    const StateRecord& record = packet.states[i];
    if (!(record.tag & StateRecord::kSpawned) || record.parent == kNone) rebound(record.slot());
  }
  landStoppedFliers();
  for (const std::uint32_t slot : replaced_) rebound(slot);
  for (const std::uint32_t slot : reshaped_) markDirty(slot);
  if (!outgrown_.empty()) refreshUsers();
  replaced_.clear();
  reshaped_.clear();
  refitDirtyGroups();
}

std::uint32_t RenderScene::shownLayers(std::uint32_t slot) const {
  std::uint32_t found = 0;
  for (; slot != kNone; slot = parent(slot)) {
    if (objects_[slot].flags & kHidden) return 0;
    if (found == 0) found = layers_[slot];
  }
  return found != 0 ? found : 1;
}

void RenderScene::applyValues(const EffectChanges& changes) {
  for (const EffectChanges::Object& record : changes.objects) {
    ownValues_.set(record.slot, changes.rowsOf(record));
    Object& object = objects_[record.slot];
    object.flags = (object.flags & ~kOwnValues) | (record.rowCount > 0 ? kOwnValues : 0u);
    forgetInstance(record.slot);
  }
}

void RenderScene::forgetInstances() {
  for (std::uint32_t slot = 0; slot < objects_.capacity(); ++slot) objects_[slot].instance = 0;
  for (std::uint32_t index = 0; index < groups_.size(); ++index) {
    groups_[index].movedAt = 0;
    groups_[index].notedWith = {};
  }
}

// Finding a look's objects takes a pass over all of them. So a mesh that changes in play keeps the largest extent that
// it has had, with some room, and seldom needs one.
void RenderScene::setShape(const LookRecord& record) {
  constexpr float kRoom = 0.25f;
  shapes_.resize(std::max<std::size_t>(shapes_.size(), record.id + 1));
  LookShape& shape = shapes_[record.id];
  const LookShape old = std::exchange(shape, record.look ? shapeOf(*record.look) : LookShape{});
  shape.inUse = record.look != nullptr;
  if (!old.inUse || !shape.inUse) return;

  const Extent exact = shape.extent;
  const bool fits = exact.box.empty() || (old.extent.box.contains(exact.box) && exact.reach <= old.extent.reach);
  const bool snug = exact.reach > kRoom * old.extent.reach;
  if (fits && snug) {
    shape.extent = old.extent;
  } else if (!exact.box.empty()) {
    const Vec3 room(kRoom * glm::length(exact.box.size()) / 2);
    shape.extent = {{exact.box.min - room, exact.box.max + room}, (1 + kRoom) * exact.reach};
  }
  if (shape.extent.reach > 0) {
    for (float& error : shape.errors) error *= exact.reach / shape.extent.reach;
  }
  shape.flags = (shape.flags & ~kLanky) | (old.flags & kLanky);
  if (!(fits && snug) || shape.flags != old.flags) outgrown_.push_back(record.id);
}

void RenderScene::refreshUsers() {
  std::ranges::sort(outgrown_);
  for (std::uint32_t slot = 0; slot < objects_.capacity(); ++slot) {
    Object& object = objects_[slot];
    if (object.look == kNone || !std::ranges::binary_search(outgrown_, object.look)) continue;
    object.flags = (object.flags & ~kLookFlags) | shapes_[object.look].flags;
    extentChanged(slot);
  }
  outgrown_.clear();
}

void RenderScene::setOwnExtent(std::uint32_t slot, const std::optional<Extent>& extent, bool light) {
  std::uint32_t& flags = objects_[slot].flags;
  flags &= ~(kOwnExtent | kLight);
  if (extent) {
    flags |= kOwnExtent | (light ? kLight : 0u);
    ownExtents_.edit(slot) = *extent;
  }
  extentChanged(slot);
}

void RenderScene::setOnBone(std::uint32_t slot, const std::optional<BoneRange>& range) {
  objects_[slot].flags = (objects_[slot].flags & ~kOnBone) | (range ? kOnBone : 0u);
  if (range) boneRanges_.edit(slot) = *range;
  invalidate(slot);
  rebound(slot);
}

void RenderScene::extentChanged(std::uint32_t slot) {
  forgetInstance(slot);
  updateReach(slot);
  rebound(slot);
  if (!(objects_[slot].flags & kGroup) || slot == kRootSlot) return;
  ++groupOf(slot).changes;
  markDirty(slot);
}

void RenderScene::applyStates(std::span<const StateRecord> records) {
  std::uint32_t highest = 0;
  for (const StateRecord& record : records) highest = std::max(highest, record.slot());
  objects_.reserve(std::size_t{highest} + 1);
  poses_.reserve(std::size_t{highest} + 1);

  // Links may form a loop until the last record is in, so nothing here follows them upwards.
  for (std::size_t i = 0; i < records.size(); ++i) {
    prefetchAhead(records, i);
    const StateRecord& record = records[i];
    if (parentIn(record) != links_[record.slot()].parent) {
      unlink(record.slot());
      link(record.slot(), parentIn(record));
    }
    setState(record);
  }
}

// What is destroyed or hidden lies anywhere in the arrays, and is most likely to leave the root's partition.
void RenderScene::prefetchAhead(std::span<const StateRecord> records, std::size_t index) {
  constexpr std::size_t kAhead = 8;
  if (index + 2 * kAhead >= records.size()) return;
  const StateRecord &soon = records[index + kAhead], &later = records[index + 2 * kAhead];
  prefetch(&objects_[later.slot()]);
  if (const ClusterTree* clusters = groupOf(kRootSlot).clusters)
    clusters->prefetchForRemoval(soon.tag & StateRecord::kSpawned ? kNone : soon.slot(), later.slot());
}

void RenderScene::applyPoses(std::span<const PoseRecord> records) {
  std::uint32_t slots[kPlacementBatch];
  for (std::size_t count = 0; !records.empty(); records = records.subspan(count)) {
    count = std::min(records.size(), kPlacementBatch);
    placeEscaped({slots, poses_.setPoses(records, count, slots)});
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
    forgetInstance(parent);
    objects_[parent].flags |= kGroup;
    links_.edit(parent).group = groups_.add();
    groupOf(parent).slot = parent;
    if (!spareLists_.empty()) {
      groupOf(parent).children = std::move(spareLists_.back());
      spareLists_.pop_back();
    }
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
  if ((record.tag & StateRecord::kSpawned) || record.parent == kNone) object.flags &= ~(kOwnExtent | kLight | kOnBone);
  if (record.layers != layers_[slot]) layers_.edit(slot) = record.layers;
  object.look = record.look;
  object.flags = (object.flags & (kGroup | kScaled | kBounded | kSwept | kOwnExtent | kLight | kOnBone | kOwnValues)) |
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
  object.reach = filled(object) ? extent(slot).reach : 0;
  if (object.flags & kScaled) object.reach *= poses_.largestScale(slot);
}

void RenderScene::invalidate(std::uint32_t slot) {
  forgetInstance(slot);
  if (objects_[slot].flags & kGroup) groupOf(slot).movedAt = nextInstance_;
}

void RenderScene::forgetInstance(std::uint32_t slot) {
  if (objects_[slot].instance == 0) return;
  objects_[slot].instance = 0;
  const Links& links = links_[slot];
  if (ClusterTree* clusters = groupOf(links.parent).clusters) clusters->eraseNote(idOf(slot, links));
}

}  // namespace tercet::detail
