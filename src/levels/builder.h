// Makes the objects of a blueprint.
#pragma once

#include "levels/blueprint.h"
#include "levels/spare_world.h"

namespace tercet::detail {

struct Placement {
  Vec3 position;
  Quat rotation;
  std::string_view name;
};

// Gives the top objects. A prefab has a placement, and a level has none.
std::vector<Ref<Spatial>> build(World& world, const Blueprint& blueprint, const Placement* placement = nullptr);

struct BuildFault {
  std::uint32_t object;
  const PropertyView* property;  // if it is about one
  std::string cause;
  std::string parameter{};  // if it is about one
};

// For a Snapshot's blueprint, whose top becomes the last child of `parent`. Gives the object of each plan. A part
// that a constructor or a hook makes and the blueprint lacks is destroyed.
std::vector<Ref<Spatial>> buildAgain(const Blueprint& blueprint, const Ref<Node>& parent,
                                     std::vector<BuildFault>& faults);

// Finds what only a class's own code can tell, such as a setter's refusal, by building in a spare world.
class Rehearsal {
 public:
  explicit Rehearsal(World& real) : real_(real) {}

  // The blueprint may hold other mistakes.
  std::vector<BuildFault> faultsIn(const Blueprint& blueprint);

 private:
  World& real_;
  std::optional<SpareWorld> spare_;
};

// The first of `parts` with this name and class, which is taken out of them.
Ref<Spatial> takePart(std::vector<Ref<Spatial>>& parts, std::string_view name, const ClassView& objectClass);

std::vector<Ref<Spatial>> childrenOf(const Ref<Spatial>& object);

}  // namespace tercet::detail
