#pragma once

#include <unordered_map>

#include "levels/saves/world_saving.h"
#include "world/world_state.h"

namespace tercet::detail {

// Puts a saved game's objects in the place of a world's: each in its old slot, below its old parent. They are left
// as their constructors made them.
class ObjectRemaker final : private SpawnGuide {
 public:
  ObjectRemaker(WorldState& state, const LoadableWorld& loaded);
  ObjectRemaker(const ObjectRemaker&) = delete;
  ObjectRemaker& operator=(const ObjectRemaker&) = delete;
  ~ObjectRemaker() { graph_.origins.guide = nullptr; }

  // In this order.
  void removeOld();
  void construct();

  // Destroys what constructors and setters have spawned that is not in the save. But a class that makes another
  // number of parts than it did has changed, and keeps them.
  void destroyStrays();

  // Gives names, classes and updates their orders back, and the free slots theirs. After a flush.
  void restoreOrders();

  // Null if it has destroyed itself.
  Spatial* objectOf(const SavedObject& saved) const {
    return made_[saved.slot] && graph_.alive(saved.slot) ? graph_.object(saved.slot) : nullptr;
  }

 private:
  Place placeFor(const ClassInfo& info, std::uint16_t pool, std::uint32_t maker, std::uint32_t key) override;
  bool holds(std::uint32_t slot) const override { return slot < made_.size() && made_[slot]; }

  void freeOnlySpareSlots();
  void constructWithMakers(const SavedObject& saved);
  void link();
  bool isNewPart(std::uint32_t slot) const;

  WorldState& state_;
  SceneGraph& graph_;
  const LoadableWorld& loaded_;
  std::vector<const SavedObject*> bySlot_;
  std::vector<bool> made_;
  std::unordered_map<std::uint64_t, const SavedObject*> parts_;  // by maker and key
  const SavedObject* next_ = nullptr;                            // for the spawn that has no maker

  // By slot, the pools of the saved objects that were still in the world as the load began.
  std::unordered_map<std::uint32_t, std::uint16_t> survivors_;
  std::unordered_map<void*, std::uint16_t> cells_;  // that the set-up's objects had
};

}  // namespace tercet::detail
