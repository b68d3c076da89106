// Calls the hooks, and keeps one of each thing that both a file and a hook have made.
#include <algorithm>

#include "levels/building.h"

namespace tercet::detail {
namespace {

bool leadTheSameWay(const Connection& a, const Connection& b) {
  return !a.input.empty() && a.input == b.input && a.output == b.output && a.target.name() == b.target.name() &&
         a.target.object() == b.target.object() && a.delay == b.delay && a.parameter == b.parameter;
}

// With no name to go by, they must look alike or stand in the same place.
bool areTwins(const Spatial& a, const Spatial& b) {
  if (a.name() != b.name() || &classOf(a) != &classOf(b)) return false;
  const auto *first = dynamic_cast<const Geometry*>(&a), *second = dynamic_cast<const Geometry*>(&b);
  return !a.name().empty() || a.position() == b.position() || !first || first->mesh() == second->mesh();
}

}  // namespace

// Of those that it has made since it had `earlier`, drops each that repeats one of these.
void Building::dropRepeatedConnections(const Ref<Spatial>& object, std::vector<Connection> earlier) {
  const std::vector<Connection> connections = world_.connections(object);
  for (std::size_t i = earlier.size(); i < connections.size(); ++i) {
    const auto twin =
        std::ranges::find_if(earlier, [&](const Connection& other) { return leadTheSameWay(connections[i], other); });
    if (twin == earlier.end()) continue;
    world_.disconnect(connections[i].id);
    earlier.erase(twin);
  }
}

// What onSpawn() made before a save is in the file, and the hook now makes it again.
void Building::callOnSpawn(std::uint32_t index) {
  const Ref<Spatial> object = objects_[index];
  const Origins::ObjectCode hook(WorldState::of(world_).graph.origins, SceneGraph::slotOf(*object));
  const bool hasChildren = index + 1 < plans_.size() && plans_[index + 1].parent == index;
  if (isPlainClass(*plans_[index].objectClass) || (!hasChildren && plans_[index].connections.empty()))
    return object->onSpawn();
  const std::vector<Ref<Spatial>> loaded = childrenOf(object);
  std::vector<Connection> connections = world_.connections(object);
  object->onSpawn();

  dropRepeatedConnections(object, std::move(connections));
  const std::unordered_set<Ref<Spatial>> old(loaded.begin(), loaded.end());
  std::vector<Ref<Spatial>> made = childrenOf(object);
  std::erase_if(made, [&](const Ref<Spatial>& child) { return old.contains(child) || isOfThisBuild(child); });
  replaceChildren(index, std::move(made));
}

// A hook may attach what is there already, and that is no copy of anything.
bool Building::isOfThisBuild(const Ref<Spatial>& object) {
  if (built_.empty()) built_.insert(objects_.begin(), objects_.end());
  return built_.contains(object) || object == WorldState::of(world_).graph.camera;
}

// Of each pair, the hook's is kept, since its maker may hold a Ref to it.
void Building::replaceChildren(std::uint32_t parent, std::vector<Ref<Spatial>> made) {
  for (std::uint32_t index = parent + 1; !made.empty() && index < plans_.size(); ++index) {
    if (plans_[index].parent == kNone || plans_[index].parent < parent) return;
    if (plans_[index].parent != parent || !objects_[index]) continue;
    if (!isNew_[index] && !replaced_.contains(parent)) continue;
    const auto twin = std::ranges::find_if(made, [&](const auto& other) { return areTwins(*objects_[index], *other); });
    if (twin == made.end()) continue;
    const Ref<Spatial> kept = *twin;
    made.erase(twin);
    replaced_.insert(index);
    doubles_.push_back(std::exchange(objects_[index], kept));
    isNew_[index] = false;
    replaceChildren(index, childrenOf(kept));
  }
}

// Those that took the place of the file's get its values, its children and all that led to it.
void Building::setUpReplacements() {
  std::set<std::uint32_t> reordered = replaced_;
  for (const std::uint32_t index : replaced_) reordered.insert(plans_[index].parent);
  for (std::uint32_t index = 0; index < plans_.size(); ++index) {
    if (reordered.contains(plans_[index].parent)) attach(index);
  }
  for (const Ref<Spatial>& unwanted : doubles_) {
    if (unwanted) unwanted->destroy();
  }
  for (std::uint32_t index = 0; index < plans_.size(); ++index) {
    if (objects_[index]) leadToReplacements(index);
  }
  for (const DeliveryPlan& delivery : blueprint_.deliveries) {
    if (replaced_.contains(delivery.route.target.object)) send(delivery);
  }
}

void Building::leadToReplacements(std::uint32_t index) {
  const ObjectPlan& plan = plans_[index];
  const bool itself = replaced_.contains(index);
  if (itself) setUp(index);
  if (itself && plan.active) world_.setCamera(objects_[index].as<Camera>());
  for (const auto& [property, planned] : plan.properties) {
    if (!itself && replaced_.contains(planned.reference.object))
      static_cast<void>(property->set(*objects_[index], valueOf(planned)));
  }
  if (plan.connections.empty()) return;
  std::vector<Connection> earlier = world_.connections(objects_[index]);
  for (const ConnectionPlan& route : plan.connections) {
    if (itself || replaced_.contains(route.target.object)) connect(index, route);
  }
  dropRepeatedConnections(objects_[index], std::move(earlier));
}

}  // namespace tercet::detail
