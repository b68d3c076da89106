#include "edits/subtree.h"

#include <algorithm>

#include "levels/builder.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// What constructors and hooks connect by name is among the kept wires, unless it had been taken away.
void disconnectByName(World& world, const std::vector<Ref<Spatial>>& objects) {
  for (const KeptWire& wire : wiresTouching(world, ObjectSet(objects.begin(), objects.end()))) {
    if (isByName(wire.connection)) world.disconnect(wire.connection.id);
  }
}

std::vector<const PropertyView*> referringProperties(const Spatial& sample) {
  std::vector<const PropertyView*> found;
  for (const PropertyView& property : classOf(sample).properties()) {
    if (property.type.kind == ValueKind::Object && !property.readOnly()) found.push_back(&property);
  }
  return found;
}

}  // namespace

Result<Subtree> Subtree::of(const Ref<Spatial>& top, std::vector<std::string>& notes) {
  Losses losses;
  Result<Snapshot> snapshot = takeSnapshot(top, losses);
  if (!snapshot) return snapshot.error();
  Subtree kept;
  kept.snapshot_ = std::move(snapshot).value();
  kept.parent_ = top->parent();
  kept.nextSibling_ = nextSiblingOf(*top);
  const ObjectSet inside(kept.snapshot_.objects.begin(), kept.snapshot_.objects.end());
  if (const Ref<Spatial> camera = WorldState::of(top->world()).graph.camera; inside.contains(camera))
    kept.camera_ = camera;
  for (const Ref<Spatial>& object : kept.snapshot_.objects) {
    const Ref<Geometry> drawn = object.as<Geometry>();
    kept.parameters_.push_back(drawn ? drawn->parameters() : ParameterValues());
  }
  for (KeptWire& wire : wiresTouching(top->world(), inside)) {
    if (isByName(wire.connection)) {
      kept.wires_.push_back(std::move(wire));
    } else {
      losses.add(wire.source->name(), classOf(*wire.source),
                 "a connection to a function is not kept, unless its class makes it again");
    }
  }
  for (std::string& message : losses.messages()) notes.push_back(std::move(message));
  return kept;
}

bool Subtree::hasPart(const Ref<Spatial>& object) const {
  const std::vector<Ref<Spatial>>& objects = snapshot_.objects;
  for (std::size_t index = 0; index < objects.size(); ++index) {
    if (objects[index] == object) return snapshot_.blueprint.objects[index].existing;
  }
  return false;
}

void Subtree::remove() {
  const Ref<Spatial>& top = snapshot_.objects[0];
  const ObjectSet inside(snapshot_.objects.begin(), snapshot_.objects.end());
  findReferrers(inside);
  for (const KeptWire& wire : wires_) {
    if (!inside.contains(wire.source)) top->world().disconnect(wire.connection.id);
  }
  top->destroy();
}

// Only the objects of classes that can refer to others are visited.
void Subtree::findReferrers(const ObjectSet& inside) {
  const SceneGraph& graph = WorldState::of(snapshot_.objects[0]->world()).graph;
  for (std::uint16_t pool = 0; pool < graph.pools.count(); ++pool) {
    const std::span<const std::uint32_t> members = graph.pools.members(pool);
    if (members.empty()) continue;
    const std::vector<const PropertyView*> properties = referringProperties(*graph.object(members[0]));
    const bool holdsInstances = dynamic_cast<PrefabHolder*>(graph.object(members[0])) != nullptr;
    if (properties.empty() && !holdsInstances) continue;
    for (const std::uint32_t slot : members) {
      const Ref<Spatial> object = graph.object(slot);
      if (!object || inside.contains(object)) continue;
      const auto keep = [&](std::string_view property, const Ref<Spatial>& named) {
        if (inside.contains(named)) referrers_.push_back({object, property, named});
      };
      for (const PropertyView* property : properties) keep(property->name, property->get(*object).as<Ref<Spatial>>());
      if (!holdsInstances) continue;
      for (const Ref<Spatial>& instance : dynamic_cast<PrefabHolder&>(*object).instances) keep({}, instance);
    }
  }
}

void Subtree::mendReferrers(const Successors& successors) const {
  for (const Referrer& referrer : referrers_) {
    const Ref<Spatial> object = successors.follow(referrer.object), named = successors.follow(referrer.named);
    if (!object || !named) continue;
    if (const PropertyView* property = classOf(*object).property(referrer.property)) {
      // One that has been given another object since keeps it.
      if (!property->get(*object).as<Ref<Spatial>>()) static_cast<void>(property->set(*object, named));
    } else if (auto* holder = dynamic_cast<PrefabHolder*>(object.get())) {
      const auto place = std::ranges::find(holder->instances, referrer.named);
      (place == holder->instances.end() ? holder->instances.emplace_back() : *place) = named;
    }
  }
}

Result<std::vector<Ref<Spatial>>> Subtree::build(const Successors& successors, std::vector<std::string>& notes) const {
  const Ref<Node> parent = successors.follow(parent_).as<Node>();
  if (!parent) return Error{.cause = "its parent is no longer in the world"};
  Blueprint blueprint = snapshot_.blueprint;
  for (ObjectPlan& plan : blueprint.objects) {
    for (PropertyPlan& property : plan.properties)
      property.planned.reference.live = successors.follow(property.planned.reference.live);
  }
  std::vector<BuildFault> faults;
  std::vector<Ref<Spatial>> made = buildAgain(blueprint, parent, faults);
  for (BuildFault& fault : faults) notes.push_back(std::move(fault.cause));
  if (!made[0]) return Error{.cause = "the object destroyed itself as it was made"};
  placeBefore(*made[0], successors.follow(nextSibling_));
  for (std::size_t index = 0; index < made.size(); ++index) {
    if (const Ref<Geometry> drawn = made[index].as<Geometry>()) replaceParameters(*drawn, parameters_[index]);
  }
  disconnectByName(successors.world(), made);
  return made;
}

Result<Ref<Spatial>> Subtree::bringBack(Successors& successors, std::vector<std::string>& notes) const {
  World& world = successors.world();
  const Ref<Spatial> spared = successors.follow(camera_);
  const Ref<Camera> view = WorldState::of(world).graph.camera.as<Camera>();
  const Result<std::vector<Ref<Spatial>>> made = build(successors, notes);
  if (!made) return made.error();
  for (std::size_t index = 0; index < made.value().size(); ++index) {
    const Ref<Spatial>& object = made.value()[index];
    if (object) successors.add(snapshot_.objects[index], object);
    if (!spared || snapshot_.objects[index] != camera_ || !object.as<Camera>()) continue;
    // The world's camera outlived its maker, who has now made another.
    successors.add(spared, object);
    spared->destroy();
  }
  // A hook may have taken the view, as a player's does.
  if (const Ref<Camera> same = successors.follow(view).as<Camera>()) world.setCamera(same);
  for (const KeptWire& wire : wires_) {
    if (const Result<void> added = addWire(wire, successors); !added)
      notes.push_back("a connection is left out: " + added.error().cause);
  }
  mendReferrers(successors);
  return made.value()[0];
}

Result<Ref<Spatial>> Subtree::copy(std::vector<std::string>& notes) const {
  const Successors none(parent_->world());
  const Result<std::vector<Ref<Spatial>>> made = build(none, notes);
  if (!made) return made.error();
  std::unordered_map<Ref<Spatial>, Ref<Spatial>> copies;
  for (std::size_t index = 0; index < made.value().size(); ++index)
    copies[snapshot_.objects[index]] = made.value()[index];
  const auto copyOf = [&](const Ref<Spatial>& object) { return copies.contains(object) ? copies.at(object) : object; };
  for (KeptWire wire : wires_) {
    if (!copies.contains(wire.source)) continue;
    wire.source = copyOf(wire.source);
    wire.parameter.object = copyOf(wire.parameter.object);
    if (Target& target = wire.connection.target; target.name().empty()) target = copyOf(target.object());
    if (const Result<void> added = addWire(wire, none); !added)
      notes.push_back("a connection is left out: " + added.error().cause);
  }
  return made.value()[0];
}

}  // namespace tercet::detail
