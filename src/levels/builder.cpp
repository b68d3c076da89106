#include "levels/builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "levels/atmosphere_keys.h"
#include "levels/parameter_notation.h"
#include "reflect/wrong_names.h"
#include "world/world_state.h"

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

class Builder {
 public:
  Builder(World& world, const Blueprint& blueprint, const Placement* placement)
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

  // All objects exist before any is set up, since properties may name them.
  void makeAndSetUp(bool rehearsing) {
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

  std::vector<Ref<Spatial>> finish() {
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

  void destroyUnplannedParts() {
    const std::unordered_set<Ref<Spatial>> planned(objects_.begin(), objects_.end());
    const Ref<Spatial> camera = WorldState::of(world_).graph.camera;
    for (const Ref<Spatial>& object : objects_) {
      for (const Ref<Spatial>& child : childrenOf(object)) {
        if (!planned.contains(child) && child != camera) child->destroy();
      }
    }
  }

  void undo() {
    for (std::uint32_t index = 0; index < plans_.size(); ++index) {
      if (isNew_[index] && objects_[index]) objects_[index]->destroy();
    }
  }

 private:
  void make(std::uint32_t index) {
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
  bool adopt(std::uint32_t index) {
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

  void attach(std::uint32_t index) {
    const Ref<Spatial>& object = objects_[index];
    const Ref<Node> parent = plans_[index].parent == kNone ? topsParent : objects_[plans_[index].parent].as<Node>();
    if (!object || !parent) return;
    if (object->parent() != parent) return parent->attach(object);
    // attach() would leave it where it is among its siblings.
    Hierarchy& hierarchy = WorldState::of(world_).graph.hierarchy;
    hierarchy.unlink(SceneGraph::slotOf(*object));
    hierarchy.link(SceneGraph::slotOf(*object), SceneGraph::slotOf(*parent));
  }

  void setUp(std::uint32_t index) {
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

  void setParameters(std::uint32_t index) {
    const Ref<Geometry> drawn = objects_[index].as<Geometry>();
    if (!drawn)
      return faults.push_back(
          {index, nullptr, label(*objects_[index]) + R"( is not drawn, so it has no "parameters")"});
    for (const auto& [name, value] : *plans_[index].parameters) {
      const Result<void> set = drawn->setParameter(name, value);
      if (!set && !drawn->setParameter(name, asWholeNumbers(value)))
        faults.push_back({index, nullptr, set.error().message(), name});
    }
  }

  void handPrefab(std::uint32_t index) {
    auto* holder = dynamic_cast<PrefabHolder*>(objects_[index].get());
    if (!holder)
      return faults.push_back({index, nullptr, label(*objects_[index]) + R"( cannot have "spawns"; a spawner can)"});
    holder->prefab = Blueprint::wrap(plans_[index].spawns);
    holder->instances.clear();
    for (const Reference& instance : plans_[index].spawned) holder->instances.push_back(objectAt(instance));
  }

  Ref<Spatial> objectAt(const Reference& reference) const {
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

  Value valueOf(const PlannedValue& planned) const {
    return planned.value.kind() == ValueKind::Object ? Value(objectAt(planned.reference)) : planned.value;
  }

  Target targetAt(const Reference& reference) const {
    return reference.object == kNone ? Target(reference.name) : Target(objects_[reference.object]);
  }

  void connect(std::uint32_t index, const ConnectionPlan& plan) {
    if (!objects_[index] || (plan.target.object != kNone && !objects_[plan.target.object])) return;
    const Result<ConnectionId> made = world_.tryConnect(objects_[index], targetAt(plan.target), plan.output, plan.input,
                                                        {plan.delay, plan.times, valueOf(plan.parameter)});
    if (!made) faults.push_back({index, nullptr, made.error().cause});
  }

  // Of those that it has made since it had `earlier`, drops each that repeats one of these.
  void dropRepeatedConnections(const Ref<Spatial>& object, std::vector<Connection> earlier) {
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
  void callOnSpawn(std::uint32_t index) {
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
  bool isOfThisBuild(const Ref<Spatial>& object) {
    if (built_.empty()) built_.insert(objects_.begin(), objects_.end());
    return built_.contains(object) || object == WorldState::of(world_).graph.camera;
  }

  // Of each pair, the hook's is kept, since its maker may hold a Ref to it.
  void replaceChildren(std::uint32_t parent, std::vector<Ref<Spatial>> made) {
    for (std::uint32_t index = parent + 1; !made.empty() && index < plans_.size(); ++index) {
      if (plans_[index].parent == kNone || plans_[index].parent < parent) return;
      if (plans_[index].parent != parent || !objects_[index]) continue;
      if (!isNew_[index] && !replaced_.contains(parent)) continue;
      const auto twin =
          std::ranges::find_if(made, [&](const auto& other) { return areTwins(*objects_[index], *other); });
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
  void setUpReplacements() {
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

  void leadToReplacements(std::uint32_t index) {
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

  void send(const DeliveryPlan& plan) {
    const Result<void> sent = world_.send(targetAt(plan.route.target), plan.route.input, valueOf(plan.route.parameter),
                                          {plan.route.delay, objectAt(plan.caller), objectAt(plan.activator)});
    if (!sent) faults.push_back({kNone, nullptr, sent.error().cause});
  }

  void applySettings(const LevelSettings& settings) {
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

}  // namespace

std::vector<Ref<Spatial>> build(World& world, const Blueprint& blueprint, const Placement* placement) {
  Builder builder(world, blueprint, placement);
  try {
    builder.makeAndSetUp(false);
    std::vector<Ref<Spatial>> tops = builder.finish();
    // The rehearsal has passed, so these come of what is in this world.
    for (const BuildFault& fault : builder.faults) warn(fmt::format("{}: {}", blueprint.name, fault.cause));
    return tops;
  } catch (...) {
    builder.undo();
    throw;
  }
}

std::vector<Ref<Spatial>> buildAgain(const Blueprint& blueprint, const Ref<Node>& parent,
                                     std::vector<BuildFault>& faults) {
  Builder builder(parent->world(), blueprint, nullptr);
  builder.topsParent = parent;
  try {
    builder.makeAndSetUp(false);
    builder.finish();
    builder.destroyUnplannedParts();
  } catch (...) {
    builder.undo();
    throw;
  }
  faults = std::move(builder.faults);
  return builder.objects();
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
  Builder builder(spare_->world(), blueprint, nullptr);
  builder.makeAndSetUp(true);
  return std::move(builder.faults);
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
