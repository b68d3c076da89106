#include "levels/building.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "levels/atmosphere_keys.h"
#include "levels/parameter_notation.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {

// All objects exist before any is set up, since properties may name them.
void Building::makeAndSetUp(bool rehearsing) {
  rehearsing_ = rehearsing;
  std::vector<std::uint32_t> order(plans_.size());
  std::iota(order.begin(), order.end(), 0u);
  const auto orderOf = [this](std::uint32_t index) { return plans_[index].order; };
  if (!std::ranges::is_sorted(order, {}, orderOf)) std::ranges::stable_sort(order, {}, orderOf);
  for (const std::uint32_t index : order) {
    if (!plans_[index].existing) make(index);
  }
  for (std::uint32_t index = 0; index < plans_.size(); ++index) {
    if (plans_[index].existing && plans_[index].objectClass && !adopt(index)) make(index);
  }
  for (std::uint32_t index = 0; index < plans_.size(); ++index) attach(index);
  for (std::uint32_t index = 0; index < plans_.size(); ++index) setUp(index);
}

std::vector<Ref<Spatial>> Building::finish() {
  for (std::uint32_t index = 0; index < plans_.size(); ++index) {
    for (const ConnectionPlan& route : plans_[index].connections) connect(index, route);
  }
  for (const DeliveryPlan& delivery : blueprint_.deliveries) send(delivery);
  if (!placement_) applySettings(blueprint_.settings);
  std::vector<Ref<Spatial>> tops;
  for (std::uint32_t index = 0; index < plans_.size(); ++index) {
    if (plans_[index].parent == kNone) tops.push_back(objects_[index]);
    if (plans_[index].active && objects_[index]) world_.setCamera(objects_[index].as<Camera>());
    if (isNew_[index] && objects_[index]) callOnSpawn(index);
  }
  if (!replaced_.empty()) setUpReplacements();
  return tops;
}

void Building::destroyUnplannedParts() {
  const std::unordered_set<Ref<Spatial>> planned(objects_.begin(), objects_.end());
  const Ref<Spatial> camera = WorldState::of(world_).graph.camera;
  for (const Ref<Spatial>& object : objects_) {
    for (const Ref<Spatial>& child : childrenOf(object)) {
      if (!planned.contains(child) && child != camera) child->destroy();
    }
  }
}

void Building::undo() {
  for (std::uint32_t index = 0; index < plans_.size(); ++index) {
    if (isNew_[index] && objects_[index]) objects_[index]->destroy();
  }
}

void Building::make(std::uint32_t index) {
  const ObjectPlan& plan = plans_[index];
  if (!plan.objectClass) return;
  const bool renamed = index == 0 && placement_ && !placement_->name.empty();
  const Result<Ref<Spatial>> made =
      world_.spawnClass(plan.objectClass->name(), renamed ? placement_->name : plan.name, OnSpawn::LeaveToCaller);
  if (!made) return faults.push_back({index, nullptr, made.error().cause});
  objects_[index] = made.value();
  isNew_[index] = true;
}

// False if it is to be made after all: a prefab does not take the world's camera.
bool Building::adopt(std::uint32_t index) {
  const ObjectPlan& plan = plans_[index];
  if (plan.parent != kNone) {
    const auto [parts, isFirst] = parts_.try_emplace(plan.parent);
    if (isFirst) parts->second = childrenOf(objects_[plan.parent]);
    objects_[index] = takePart(parts->second, plan.name, *plan.objectClass);
    if (objects_[index] || !objects_[plan.parent]) return true;
  }
  if (plan.objectClass != findClass("tercet.camera").value()) {
    faults.push_back(
        {index, nullptr,
         label(plan.name, *plan.objectClass) + R"( is "existing", but its parent's class makes no such part)"});
    return true;
  }
  if (placement_ || std::exchange(cameraTaken_, true)) return false;
  objects_[index] = world_.camera();
  objects_[index]->setName(plan.name);
  return true;
}

void Building::attach(std::uint32_t index) {
  const Ref<Spatial>& object = objects_[index];
  const Ref<Node> parent = plans_[index].parent == kNone ? topsParent : objects_[plans_[index].parent].as<Node>();
  if (!object || !parent) return;
  if (object->parent() != parent) return parent->attach(object);
  // attach() would leave it where it is among its siblings.
  Hierarchy& hierarchy = WorldState::of(world_).graph.hierarchy;
  hierarchy.unlink(SceneGraph::slotOf(*object));
  hierarchy.link(SceneGraph::slotOf(*object), SceneGraph::slotOf(*parent));
}

void Building::setUp(std::uint32_t index) {
  const ObjectPlan& plan = plans_[index];
  const Ref<Spatial>& object = objects_[index];
  const bool placed = index == 0 && placement_;
  if (placed && object) object->teleport(placement_->position, placement_->rotation);
  for (const auto& [property, planned] : plan.properties) {
    if (!object || (placed && (property->name == "position" || property->name == "rotation"))) continue;
    if (rehearsing_ && !planned.reference.name.empty()) continue;
    if (const Result<void> set = property->set(*object, valueOf(planned)); !set)
      faults.push_back({index, property, set.error().cause});
  }
  if (!object) return;
  if (plan.parameters) setParameters(index);
  if (const Ref<Camera> camera = plan.screenEffects ? object.as<Camera>() : nullptr)
    camera->setScreenEffects(*plan.screenEffects);
  if (plan.spawns || !plan.spawned.empty()) handPrefab(index);
  if (plan.awake) object->setAwake(*plan.awake);
}

void Building::setParameters(std::uint32_t index) {
  const Ref<Geometry> drawn = objects_[index].as<Geometry>();
  if (!drawn)
    return faults.push_back({index, nullptr, label(*objects_[index]) + R"( is not drawn, so it has no "parameters")"});
  for (const auto& [name, value] : *plans_[index].parameters) {
    const Result<void> set = drawn->setParameter(name, value);
    if (!set && !drawn->setParameter(name, asWholeNumbers(value)))
      faults.push_back({index, nullptr, set.error().message(), name});
  }
}

void Building::handPrefab(std::uint32_t index) {
  auto* holder = dynamic_cast<PrefabHolder*>(objects_[index].get());
  if (!holder)
    return faults.push_back({index, nullptr, label(*objects_[index]) + R"( cannot have "spawns"; a spawner can)"});
  holder->prefab = Blueprint::wrap(plans_[index].spawns);
  holder->instances.clear();
  for (const Reference& instance : plans_[index].spawned) holder->instances.push_back(objectAt(instance));
}

Ref<Spatial> Building::objectAt(const Reference& reference) const {
  if (reference.object != kNone) return objects_[reference.object];
  if (reference.name.empty() || rehearsing_) return reference.live;
  const SceneGraph& graph = WorldState::of(world_).graph;
  for (std::uint32_t slot = graph.names.first(reference.name); slot != kNone; slot = graph.names.next(slot)) {
    if (graph.alive(slot)) return graph.object(slot);
  }
  warn(fmt::format("{} refers to \"{}\", which is not in the world yet, and so to nothing", blueprint_.name,
                   reference.name));
  return {};
}

Value Building::valueOf(const PlannedValue& planned) const {
  return planned.value.kind() == ValueKind::Object ? Value(objectAt(planned.reference)) : planned.value;
}

Target Building::targetAt(const Reference& reference) const {
  return reference.object == kNone ? Target(reference.name) : Target(objects_[reference.object]);
}

void Building::connect(std::uint32_t index, const ConnectionPlan& plan) {
  if (!objects_[index] || (plan.target.object != kNone && !objects_[plan.target.object])) return;
  const Result<ConnectionId> made = world_.tryConnect(objects_[index], targetAt(plan.target), plan.output, plan.input,
                                                      {plan.delay, plan.times, valueOf(plan.parameter)});
  if (!made) faults.push_back({index, nullptr, made.error().cause});
}

void Building::send(const DeliveryPlan& plan) {
  const Result<void> sent = world_.send(targetAt(plan.route.target), plan.route.input, valueOf(plan.route.parameter),
                                        {plan.route.delay, objectAt(plan.caller), objectAt(plan.activator)});
  if (!sent) faults.push_back({kNone, nullptr, sent.error().cause});
}

void Building::applySettings(const LevelSettings& settings) {
  if (settings.background) world_.setBackground(*settings.background);
  if (settings.ambient) world_.setAmbient(*settings.ambient);
  if (settings.gravity) world_.physics().setGravity(*settings.gravity);
  applyAtmosphere(settings.atmosphere, world_.atmosphere());
  world_.setSunShadows(settings.sunShadows.value_or(world_.sunShadows()),
                       settings.sunShadowDistance.value_or(world_.sunShadowDistance()));
  Stage& stage = WorldState::of(world_).stage;
  if (settings.sunColor) stage.sun = *settings.sunColor;
  if (!settings.sunDirection) return;
  world_.setSun(*settings.sunDirection, stage.sun);
  // Normalising a direction again may change its last bit.
  if (std::abs(glm::length(*settings.sunDirection) - 1) < 1e-6f) stage.toSun = -*settings.sunDirection;
}

}  // namespace tercet::detail
