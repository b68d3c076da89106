#include "levels/builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "levels/building.h"

namespace tercet::detail {

std::vector<Ref<Spatial>> build(World& world, const Blueprint& blueprint, const Placement* placement) {
  Building building(world, blueprint, placement);
  try {
    building.makeAndSetUp(false);
    std::vector<Ref<Spatial>> tops = building.finish();
    // The rehearsal has passed, so these come of what is in this world.
    for (const BuildFault& fault : building.faults) warn(fmt::format("{}: {}", blueprint.name, fault.cause));
    return tops;
  } catch (...) {
    building.undo();
    throw;
  }
}

std::vector<Ref<Spatial>> buildAgain(const Blueprint& blueprint, const Ref<Node>& parent,
                                     std::vector<BuildFault>& faults) {
  Building building(parent->world(), blueprint, nullptr);
  building.topsParent = parent;
  try {
    building.makeAndSetUp(false);
    building.finish();
    building.destroyUnplannedParts();
  } catch (...) {
    building.undo();
    throw;
  }
  faults = std::move(building.faults);
  return building.objects();
}

std::vector<BuildFault> Rehearsal::faultsIn(const Blueprint& blueprint) {
  const auto dependsOnTheMesh = [](const PropertyPlan& set) {
    return set.property->name == "animation" || set.property->name == "morphWeights";
  };
  const auto isSafe = [&](const ObjectPlan& plan) {
    return !plan.objectClass ||
           (isPlainClass(*plan.objectClass) && !plan.existing && !plan.spawns && !plan.parameters &&
            plan.spawned.empty() && std::ranges::none_of(plan.properties, dependsOnTheMesh));
  };
  if (std::ranges::all_of(blueprint.objects, isSafe)) return {};
  if (!spare_) spare_.emplace(real_);
  Building building(spare_->world(), blueprint, nullptr);
  building.makeAndSetUp(true);
  return std::move(building.faults);
}

Ref<Spatial> takePart(std::vector<Ref<Spatial>>& parts, std::string_view name, const ClassView& objectClass) {
  const auto found = std::ranges::find_if(
      parts, [&](const Ref<Spatial>& part) { return part && part->name() == name && &classOf(*part) == &objectClass; });
  if (found == parts.end()) return {};
  const Ref<Spatial> part = *found;
  parts.erase(found);
  return part;
}

std::vector<Ref<Spatial>> childrenOf(const Ref<Spatial>& object) {
  const Ref<Node> node = object.as<Node>();
  return node ? node->children() : std::vector<Ref<Spatial>>();
}

}  // namespace tercet::detail
