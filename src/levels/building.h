#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "levels/builder.h"
#include "world/world_state.h"

namespace tercet::detail {

// The steps of making one blueprint's objects in one world.
class Building {
 public:
  Building(World& world, const Blueprint& blueprint, const Placement* placement)
      : topsParent(world.root()),
        world_(world),
        blueprint_(blueprint),
        plans_(blueprint.objects),
        placement_(placement),
        objects_(plans_.size()),
        isNew_(plans_.size()) {}

  std::vector<BuildFault> faults;
  Ref<Node> topsParent;

  const std::vector<Ref<Spatial>>& objects() const { return objects_; }

  void makeAndSetUp(bool rehearsing);
  std::vector<Ref<Spatial>> finish();
  void destroyUnplannedParts();
  void undo();

 private:
  // building.cpp
  void make(std::uint32_t index);
  bool adopt(std::uint32_t index);
  void attach(std::uint32_t index);
  void setUp(std::uint32_t index);
  void setParameters(std::uint32_t index);
  void handPrefab(std::uint32_t index);
  Ref<Spatial> objectAt(const Reference& reference) const;
  Value valueOf(const PlannedValue& planned) const;
  Target targetAt(const Reference& reference) const;
  void connect(std::uint32_t index, const ConnectionPlan& plan);
  void send(const DeliveryPlan& plan);
  void applySettings(const LevelSettings& settings);

  // building_twins.cpp
  void dropRepeatedConnections(const Ref<Spatial>& object, std::vector<Connection> earlier);
  void callOnSpawn(std::uint32_t index);
  bool isOfThisBuild(const Ref<Spatial>& object);
  void replaceChildren(std::uint32_t parent, std::vector<Ref<Spatial>> made);
  void setUpReplacements();
  void leadToReplacements(std::uint32_t index);

  World& world_;
  Origins::ObjectCode setters_{WorldState::of(world_).graph.origins};
  const Blueprint& blueprint_;
  const std::vector<ObjectPlan>& plans_;
  const Placement* placement_;
  std::vector<Ref<Spatial>> objects_;
  std::vector<bool> isNew_;
  std::unordered_map<std::uint32_t, std::vector<Ref<Spatial>>> parts_;  // that constructors made, and no plan has taken
  std::unordered_set<Ref<Spatial>> built_;
  std::set<std::uint32_t> replaced_;   // plans whose object an onSpawn() has made again
  std::vector<Ref<Spatial>> doubles_;  // what had been made for them
  bool rehearsing_ = false, cameraTaken_ = false;
};

}  // namespace tercet::detail
