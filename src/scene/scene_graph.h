#pragma once

#include <tercet/assets/material_manager.h>
#include <tercet/scene/spawning.h>

#include "core/held_bytes.h"
#include "core/large_vector.h"
#include "core/slots.h"
#include "scene/entry_pages.h"
#include "scene/hierarchy.h"
#include "scene/name_index.h"
#include "scene/object_parameters.h"
#include "scene/object_pools.h"
#include "scene/origins.h"
#include "scene/renderer_table.h"
#include "scene/transforms.h"
#include "scene/update_list.h"

namespace tercet::detail {

// The arrays behind Spatial and its kin, and the life of each slot in them.
class SceneGraph {
 public:
  SceneGraph(World& owner, MaterialManager& materialManager) : world(owner), materials(materialManager) {}

  World& world;  // only ever handed back to game code
  MaterialManager& materials;
  Hierarchy hierarchy;
  Transforms transforms{entries_};
  NameIndex names;
  RendererTable renderers;
  ObjectParameters parameters;
  ObjectPools pools;
  Origins origins;
  UpdateList updates;
  SparseColumn<Layers> layers;
  Vec2 pictureSize{1};  // in pixels
  Ref<Spatial> camera;  // the one that outlives its ancestors

  static SceneGraph& of(const Spatial& object) { return *object.graph_; }
  static std::uint32_t slotOf(const Spatial& object) { return object.slot_; }
  const SlotEntry& entry(std::uint32_t slot) const { return entries_[slot]; }
  Handle handle(std::uint32_t slot, std::uint32_t generation) const { return entries_.handle(slot, generation); }
  Spatial* object(std::uint32_t slot) const { return entries_[slot].object; }
  bool alive(std::uint32_t slot) const { return entries_[slot].object && !doomed(slot); }
  bool doomed(std::uint32_t slot) const { return (entries_[slot].generation & 1) != 0; }
  std::uint32_t slotCount() const { return slotCount_; }
  std::size_t objectCount() const { return slotCount_ - free_.size() - doomed_.size() - swept_.size(); }

  // A new slot, as the last child of the root, and then the object that lives in it.
  std::uint32_t addSlot();
  void setObject(std::uint32_t slot, Spatial* object) { entries_[slot].object = object; }

  // For a load, which takes slots out of the free ones and then opens each as it is needed. The last is used first.
  // With a `generation`, the Refs to an earlier object of that slot name the new one.
  std::span<const std::uint32_t> freeSlots() const { return free_; }
  void setFreeSlots(std::vector<std::uint32_t> slots, std::uint32_t leastSlotCount);
  void openSlot(std::uint32_t slot, std::optional<std::uint32_t> generation = std::nullopt);

  void setRenderer(std::uint32_t slot, const MeshPtr& mesh, const EffectPtr& effect, const MaterialPtr& material);
  void reparent(Spatial& child, const Spatial& parent, Keep keep);
  Mat4 worldMatrix(std::uint32_t slot) const;

  // The first stage of destruction: marks the slot and all below it.
  void doom(std::uint32_t top);
  std::span<const std::uint32_t> doomedSlots() const { return doomed_; }  // since the last sweep(), in order

  // A doomed slot's object is gone. No Ref matches the slot from here on, though it still counts as doomed.
  void abandon(std::uint32_t slot) {
    entries_[slot].object = nullptr;
    entries_[slot].generation += 2;
  }

  // The second stage: calls the hooks and the destructors, and frees the slots. Returns those slots.
  std::span<const std::uint32_t> sweep(bool callsHooks = true);

  // Runs every destructor and no hook, for the end of the world.
  void destroyAll();

  // The slots whose parent, renderer, visibility, layers or life have changed in this tick.
  void noteState(std::uint32_t slot);
  std::span<const std::uint32_t> changedStates() const { return changedStates_; }

  // In a loop over scattered slots, asks for the memory of those that follow the one at `index`.
  void prefetchAhead(std::span<const std::uint32_t> slots, std::size_t index) const {
    if (index + 2 * kAhead < slots.size()) prefetchSlot(slots[index + 2 * kAhead]);
    if (index + kAhead < slots.size()) prefetch(entries_[slots[index + kAhead]].object);
  }

  // After the changes have been sent. Only then may a freed slot be used again.
  void forgetChanges();

  std::size_t slotBytes() const { return heldBy(entries_, free_, doomed_, swept_, changedStates_, layers, origins); }

 private:
  static constexpr std::size_t kAhead = 8;

  void prefetchSlot(std::uint32_t slot) const {
    prefetch(&entries_[slot]);
    hierarchy.prefetch(slot);
    transforms.prefetch(slot);
  }
  void destruct(std::uint32_t slot);
  void release(std::uint32_t slot);

  EntryPages entries_;
  SparseColumn<std::uint32_t> unusedGenerations_;  // the first, where a load has gone back to an earlier one
  std::uint32_t slotCount_ = 0;
  std::vector<std::uint32_t> free_, doomed_, swept_;
  LargeVector<std::uint32_t> changedStates_;
  std::size_t hooksCalled_ = 0;  // of doomed_; it lasts in case a hook throws
  std::vector<bool> stateChanged_;
};

}  // namespace tercet::detail
