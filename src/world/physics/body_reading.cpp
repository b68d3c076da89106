// Finds what game code has done to bodies and what is around them, and tells Dynamics.
#include <algorithm>

#include "world/physics/parent_frame.h"
#include "world/world_state.h"

namespace tercet::detail {

void RigidBodies::list(std::uint32_t slot) {
  if (slot != kNone && massive(slot) && !std::exchange(entryOf(slot).listed, true)) listed_.push_back(slot);
}

// Those that move no collider: a change of parent that keeps the pose, and a move of something without a shape.
void RigidBodies::noticeTreeChanges() {
  const SceneGraph& graph = state_.graph;
  watch_.visitMoved([&](std::uint32_t slot, bool jumped) {
    list(slot);
    joints_.noteMoved(slot, jumped);
  });
  if (massCount_ == 0) return;
  for (const std::uint32_t top : graph.changedStates()) {
    if (!graph.alive(top) || (graph.transforms.pose(top).changes & Transforms::kCut) == 0) continue;
    list(bodyAbove(top));
    const bool enter = !graph.transforms.spawnedNow(top);  // or else all below it are listed themselves
    walks_.walk(graph.hierarchy, top, [&](std::uint32_t slot) {
      list(slot);
      list(owners_[slot]);
      return enter;
    });
  }
  walks_.forget();
}

std::size_t RigidBodies::readChanges() {
  using Change = ColliderSync::Change;
  const std::span<const Change> changes = massCount_ == 0 ? std::span<const Change>() : state_.colliders.changes();
  noticeTreeChanges();
  for (const std::uint32_t slot : state_.graph.doomedSlots()) {
    list(slot);
    joints_.noteGone(slot);
  }
  for (const Change& change : changes) {
    list(owners_[change.slot]);
    if (state_.graph.alive(change.slot)) list(bodyOf(change.slot));
  }

  working_.swap(listed_);
  listed_.clear();
  for (const std::uint32_t slot : working_) {
    if (places_[slot] != kNone) entryOf(slot).listed = false;
  }
  std::erase_if(working_, [&](std::uint32_t slot) { return !massive(slot); });
  sortParentsFirst(working_);
  for (const std::uint32_t slot : working_) read(slot);

  for (const Change& change : changes) {
    if (change.kind != Change::Moved && owners_[change.slot] == kNone) dynamics_->noteChanged(change.slot);
  }
  for (const Change& change : changes) {
    if (change.kind == Change::Moved && owners_[change.slot] == kNone) {
      dynamics_->noteMoved(change.slot, {change.position, change.rotation}, change.bounds());
    }
  }
  joints_.startStep(*dynamics_);
  return working_.size();
}

// Brings Dynamics up to date with one object, and returns whether it simulates it.
bool RigidBodies::read(std::uint32_t slot) {
  if (!massive(slot)) return false;
  const SceneGraph& graph = state_.graph;
  Entry& entry = entryOf(slot);
  const ParentFrame frame(graph, slot);
  const RigidPose world = graph.alive(slot) ? rigidPoseOf(graph, slot) : RigidPose{};
  if (!graph.alive(slot) || !frame.usable() || !world.usable()) {
    withdraw(entry);
    watch_.watch(slot);
    return false;
  }

  findParts(entry);
  dynamics_->setBody(slot, entry.body, entry.parts, world);
  if (entry.parts.empty() || entry.parts.front() != slot) watch_.watch(slot);
  if (const std::uint32_t above = bodyAbove(slot);
      above != kNone && std::ranges::count(entryOf(above).nested, slot) == 0) {
    entryOf(above).nested.push_back(slot);
  }

  const bool fresh = !std::exchange(entry.simulated, true);
  if (fresh) joints_.noteMoved(slot, true);
  const RigidPose local{graph.transforms.pose(slot).position, graph.transforms.pose(slot).rotation};
  const Motion motion = state_.bodies.motion(slot);
  if (!fresh && world == entry.world && motion == entry.motion) return true;
  if (!fresh && world != entry.world && local == entry.local) dynamics_->noteCarried(slot);

  // The motion of the frame is that at the centre of mass, so the pose comes first.
  dynamics_->setState(slot, {world}, Vec3(0));
  const BodyState borne = frameMotion(slot);
  dynamics_->setState(slot,
                      {world, borne.velocity + frame.toWorld(motion.velocity),
                       borne.angularVelocity + frame.spinToWorld(motion.angularVelocity)},
                      frame.toWorld(motion.acceleration));
  entry.local = local;
  entry.world = world;
  entry.motion = motion;
  return true;
}

void RigidBodies::findParts(Entry& entry) {
  const Colliders& colliders = state_.colliders.current();
  const std::uint32_t top = entry.slot;
  for (const std::uint32_t part : entry.parts) {
    if (owners_[part] == top) owners_.reset(part);
  }
  entry.parts.clear();
  entry.nested.clear();
  for (std::uint32_t slot = top; slot != kNone;) {
    const bool ours = slot == top || !massive(slot);
    if (!ours) {
      entry.nested.push_back(slot);
    } else if (colliders.has(slot) && !colliders.traits(slot).trigger && !colliders.bounds(slot).empty()) {
      list(owners_[slot]);  // which loses it
      owners_.edit(slot) = top;
      entry.parts.push_back(slot);
    }
    if (ours && slot != top) joints_.noteMoved(slot, false);
    slot = state_.graph.hierarchy.next(slot, top, ours);
  }
}

void RigidBodies::withdraw(Entry& entry) {
  if (!std::exchange(entry.simulated, false)) return;
  joints_.noteWithdrawn(entry.slot);
  dynamics_->removeBody(entry.slot);
  for (const std::uint32_t part : entry.parts) {
    if (owners_[part] == entry.slot) owners_.reset(part);
  }
  entry.parts.clear();
}

}  // namespace tercet::detail
