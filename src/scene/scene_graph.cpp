#include "scene/scene_graph.h"

#include <fmt/core.h>

#include "scene/finite.h"

namespace tercet::detail {
namespace {

// `local` as seen from another space. Shear is dropped in a way that keeps forward() and up(), so it is X that a
// mirror turns over.
Transform inSpace(const Mat4& change, const Transform& local) {
  const Mat3 axes = Mat3(change) * glm::mat3_cast(local.rotation);
  const float volume = glm::determinant(axes);
  if (volume == 0) return Transform::fromMatrix(change * local.matrix(), local.scale);

  // Rounding must not make a uniform scale uneven, nor build up as an object changes hands.
  const auto same = [](float a, float b) { return std::abs(a - b) <= 1e-5f * b; };
  Vec3 stretch(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (same(stretch.y, stretch.x) && same(stretch.z, stretch.x)) stretch = Vec3(same(stretch.x, 1) ? 1 : stretch.x);
  if (volume < 0) stretch.x = -stretch.x;
  return {Vec3(change * Vec4(local.position, 1)), lookRotation(-axes[2], axes[1]), local.scale * stretch};
}

// Makes it a child of the root that sees what it saw, even from below a parent that is scaled to nothing.
void setFree(Spatial& camera) {
  const Vec3 position = camera.worldPosition();
  const Quat rotation = camera.worldRotation();
  camera.detach(Keep::LocalPose);
  camera.setScale(1);
  if (!isModest(position) || !isModest(rotation * kUp)) return;
  camera.setWorldPosition(position);
  camera.setWorldRotation(rotation);
}

}  // namespace

std::uint32_t SceneGraph::addSlot() {
  std::uint32_t slot = slotCount_;
  if (free_.empty()) {
    if (slotCount_ == kMaxSlots) fail(fmt::format("a world can hold at most {} objects", kMaxSlots));
    entries_.reserve(++slotCount_);
    stateChanged_.push_back(false);
  } else {
    slot = free_.back();
    free_.pop_back();
    if (!free_.empty()) {
      prefetchSlot(free_.back());
      pools.prefetchPlace(free_.back());
    }
  }
  openSlot(slot);
  return slot;
}

void SceneGraph::setFreeSlots(std::vector<std::uint32_t> slots, std::uint32_t leastSlotCount) {
  free_ = std::move(slots);
  for (; slotCount_ < leastSlotCount; ++slotCount_) hierarchy.reset(slotCount_);
  entries_.reserve(slotCount_);
  transforms.reserve(slotCount_);
  stateChanged_.resize(slotCount_);
}

void SceneGraph::openSlot(std::uint32_t slot, std::optional<std::uint32_t> generation) {
  if (generation) unusedGenerations_.edit(slot) = std::exchange(entries_[slot].generation, *generation);
  hierarchy.reset(slot);
  if (slot != kRootSlot) hierarchy.link(slot, kRootSlot);
  transforms.spawn(slot);
  noteState(slot);
}

void SceneGraph::setRenderer(std::uint32_t slot, const MeshPtr& mesh, const EffectPtr& effect,
                             const MaterialPtr& material) {
  const std::uint32_t id = renderers.acquire(mesh, effect, material);
  if (id != entries_[slot].renderer) {
    noteState(slot);
    parameters.noteRenderer(slot);
  }
  renderers.release(std::exchange(entries_[slot].renderer, id));
}

void SceneGraph::reparent(Spatial& child, const Spatial& parent, Keep keep) {
  if (child.graph_ != parent.graph_)
    fail(fmt::format("cannot attach {} to {} in another world", child.path(), parent.path()));
  const std::uint32_t slot = child.slot_, old = hierarchy.parent(slot);
  if (doomed(slot) || old == parent.slot_) return;
  if (hierarchy.isAtOrBelow(parent.slot_, slot)) {
    fail(fmt::format("cannot attach {} to {}: that would make it its own ancestor", child.path(), parent.path()));
  }
  if (doomed(parent.slot_) && camera.get() == &child) return;

  if (keep == Keep::WorldPose) {
    // The local pose stays where none would give the old world pose, or that is no pose at all.
    const Mat4 into = worldMatrix(parent.slot_), from = worldMatrix(old);
    if (hasInverse(into) && isModest(from)) {
      const Mat4 change = glm::inverse(into) * from;
      child.setTransform(inSpace(change, child.transform()));
      child.onSpaceChanged(Mat3(change));
    }
  }
  hierarchy.unlink(slot);
  hierarchy.link(slot, parent.slot_);
  transforms.note(slot, Transforms::kCut);
  noteState(slot);
  if (doomed(parent.slot_)) doom(slot);
}

Mat4 SceneGraph::worldMatrix(std::uint32_t slot) const {
  Mat4 matrix = transforms.matrix(slot);
  while ((slot = hierarchy.parent(slot)) != kNone) matrix = transforms.matrix(slot) * matrix;
  return matrix;
}

void SceneGraph::doom(std::uint32_t top) {
  if (top == kRootSlot) fail("the root cannot be destroyed");
  if (doomed(top)) return;
  bool spared = false;
  for (std::uint32_t slot = top; slot != kNone;) {
    const bool isCamera = slot != top && camera && camera->slot_ == slot;
    const bool marks = !isCamera && !doomed(slot);
    spared |= isCamera;
    if (marks) {
      ++entries_[slot].generation;
      doomed_.push_back(slot);
    }
    slot = hierarchy.next(slot, top, marks);
  }
  if (spared) setFree(*camera);
}

std::span<const std::uint32_t> SceneGraph::sweep(bool callsHooks) {
  // Hooks and destructors may doom more objects. Every hook that is due runs before the next destructor.
  for (std::size_t destructed = 0; destructed < doomed_.size();) {
    if (!callsHooks || hooksCalled_ == doomed_.size()) {
      prefetchAhead(doomed_, destructed);
      if (destructed + kAhead < doomed_.size()) pools.prefetchPlace(doomed_[destructed + kAhead]);
      destruct(doomed_[destructed++]);
    } else {
      prefetchAhead(doomed_, hooksCalled_);
      if (Spatial* dying = object(doomed_[hooksCalled_++])) dying->onDestroy();
    }
  }
  for (std::size_t i = 0; i < doomed_.size(); ++i) {
    if (i + kAhead < doomed_.size()) hierarchy.prefetchSiblings(doomed_[i + kAhead]);
    hierarchy.unlink(doomed_[i]);
  }
  for (const std::uint32_t slot : doomed_) release(slot);
  hooksCalled_ = 0;
  swept_.insert(swept_.end(), doomed_.begin(), doomed_.end());
  doomed_.clear();
  return swept_;
}

void SceneGraph::destroyAll() {
  camera = nullptr;
  origins.forgetSetUp();
  std::size_t destructed = 0;
  do {  // again if a destructor spawns
    for (std::uint32_t slot = kRootSlot + 1; slot < slotCount_; ++slot) {
      if (alive(slot)) doom(slot);
    }
    while (destructed < doomed_.size()) destruct(doomed_[destructed++]);
  } while (objectCount() > 1);
  destruct(kRootSlot);
}

void SceneGraph::destruct(std::uint32_t slot) {
  Spatial* dying = object(slot);
  if (!dying) return;  // its constructor threw
  const std::uint16_t pool = dying->pool_;
  void* memory = dynamic_cast<void*>(dying);
  if (entries_[slot].generation == 1) origins.noteFirstFreed(slot, {memory, pool});
  pools.removeMember(pool, slot);
  dying->~Spatial();
  pools.free(pool, memory);
  abandon(slot);
}

void SceneGraph::release(std::uint32_t slot) {
  entries_[slot].generation = std::max(entries_[slot].generation + 1, unusedGenerations_[slot]);
  unusedGenerations_.reset(slot);
  origins.release(slot);
  renderers.release(std::exchange(entries_[slot].renderer, kNone));
  names.set(slot, {});
  layers.reset(slot);
  parameters.release(slot);
  updates.remove(slot);
  noteState(slot);
}

void SceneGraph::noteState(std::uint32_t slot) {
  if (stateChanged_[slot]) return;
  stateChanged_[slot] = true;
  changedStates_.push_back(slot);
}

void SceneGraph::forgetChanges() {
  free_.insert(free_.end(), swept_.begin(), swept_.end());
  swept_.clear();
  for (const std::uint32_t slot : changedStates_) stateChanged_[slot] = false;
  const bool bulk = changedStates_.size() >= kBulkChange;
  if (bulk) changedStates_ = LargeVector<std::uint32_t>();
  changedStates_.clear();
  transforms.forgetChanges(bulk);
  parameters.forgetChanges();
}

}  // namespace tercet::detail
