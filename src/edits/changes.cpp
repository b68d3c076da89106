#include "edits/changes.h"

#include <fmt/core.h>

#include <algorithm>

#include "world/world_state.h"

namespace tercet::detail {

Result<void> checkCanAttach(const Spatial& object, const Ref<Spatial>& parent) {
  if (!object.parent()) return Error{.cause = "the root cannot be given a parent"};
  if (!parent.as<Node>()) return Error{.cause = fmt::format("{} can have no children", shortLabel(*parent))};
  if (isAtOrBelow(*parent, object))
    return Error{.cause = fmt::format("{} cannot be put below itself", shortLabel(object))};
  return {};
}

bool overwrites(const Change& earlier, const Change& later) {
  if (earlier.index() != later.index()) return false;
  if (const auto* first = std::get_if<change::Values>(&earlier)) {
    const auto& second = std::get<change::Values>(later);
    return first->object == second.object && std::ranges::all_of(second.properties, [&](const auto& property) {
             return std::ranges::any_of(first->properties,
                                        [&](const auto& own) { return own.first == property.first; });
           });
  }
  if (const auto* first = std::get_if<change::Parameters>(&earlier))
    return first->object == std::get<change::Parameters>(later).object;
  if (const auto* first = std::get_if<change::ScreenEffects>(&earlier))
    return first->camera == std::get<change::ScreenEffects>(later).camera;
  const auto* first = std::get_if<change::Materials>(&earlier);
  return first && first->objects == std::get<change::Materials>(later).objects;
}

Result<void> Changes::make(const Change& wanted) {
  return std::visit([this](const auto& held) { return this->perform(held); }, wanted);
}

change::Values Changes::valuesOf(const Ref<Spatial>& object) {
  change::Values values{.object = object, .awake = object->awake(), .tick = object->world().tick()};
  for (const PropertyView& property : classOf(*object).properties()) {
    if (!property.readOnly()) values.properties.emplace_back(property.name, KeptValue(property.get(*object)));
  }
  return values;
}

void Changes::noteChangesSince(change::Values before) {
  if (!before.object) return;
  const ClassView& objectClass = classOf(*before.object);
  std::erase_if(before.properties, [&](const auto& kept) {
    return objectClass.property(kept.first)->get(*before.object) == kept.second.value;
  });
  if (!before.properties.empty() || before.awake != before.object->awake()) inverses.emplace_back(std::move(before));
}

Result<void> Changes::perform(const change::Values& wanted) {
  const Result<Ref<Spatial>> found = successors.require(wanted.object);
  if (!found) return found.error();
  const Ref<Spatial>& object = found.value();
  change::Values before = valuesOf(object);
  for (const auto& [name, kept] : wanted.properties) {
    if (const Result<void> set = setProperty(*object, name, kept.now(successors)); !set)
      outcome.notes.push_back(set.error().cause);
  }
  if (wanted.tick == world.tick()) object->setAwake(wanted.awake);
  noteChangesSince(std::move(before));
  return {};
}

Result<void> Changes::perform(const change::Place& wanted) {
  const Result<Ref<Spatial>> found = successors.require(wanted.object),
                             parent = successors.require(wanted.parent, "parent");
  if (!found || !parent) return (found ? parent : found).error();
  const Ref<Spatial>& object = found.value();
  if (Result<void> allowed = checkCanAttach(*object, parent.value()); !allowed) return allowed;
  inverses.emplace_back(change::Place{object, object->parent(), nextSiblingOf(*object)});
  parent.value().as<Node>()->attach(object);
  placeBefore(*object, successors.follow(wanted.before));
  return {};
}

Result<void> Changes::perform(const change::Name& wanted) {
  const Result<Ref<Spatial>> object = successors.require(wanted.object);
  if (!object) return object.error();
  if (object.value()->name() == wanted.name) return {};
  inverses.emplace_back(change::Name{object.value(), object.value()->name()});
  object.value()->setName(wanted.name);
  return {};
}

// The game may have given some of them other materials since, so each run of equal ones has its own inverse.
Result<void> Changes::perform(const change::Materials& wanted) {
  std::vector<change::Materials> runs;
  for (const Ref<Spatial>& named : wanted.objects) {
    const Ref<Geometry> object = successors.follow(named).as<Geometry>();
    if (!object) continue;
    if (runs.empty() || runs.back().material != object->material()) runs.push_back({.material = object->material()});
    runs.back().objects.emplace_back(object);
    object->setMaterial(wanted.material);
  }
  if (runs.empty()) return Error{.cause = "the object is no longer in the world"};
  inverses.insert(inverses.end(), std::make_move_iterator(runs.begin()), std::make_move_iterator(runs.end()));
  return {};
}

Result<void> Changes::perform(const change::Parameters& wanted) {
  const Ref<Geometry> object = successors.follow(wanted.object).as<Geometry>();
  if (!object) return Error{.cause = "the object is no longer in the world"};
  inverses.emplace_back(change::Parameters{object, object->parameters()});
  replaceParameters(*object, wanted.values);
  return {};
}

Result<void> Changes::perform(const change::ScreenEffects& wanted) {
  const Ref<Camera> camera = successors.follow(wanted.camera).as<Camera>();
  if (!camera) return Error{.cause = "the camera is no longer in the world"};
  inverses.emplace_back(change::ScreenEffects{camera, camera->screenEffects()});
  camera->setScreenEffects(wanted.effects);
  return {};
}

Result<void> Changes::perform(const change::ActiveCamera& wanted) {
  const Ref<Camera> camera = successors.follow(wanted.camera).as<Camera>();
  if (!camera) return Error{.cause = "the camera is no longer in the world"};
  inverses.emplace_back(change::ActiveCamera{WorldState::of(world).graph.camera});
  world.setCamera(camera);
  return {};
}

Result<void> Changes::perform(const change::Remove& wanted) {
  const Result<Ref<Spatial>> found = successors.require(wanted.object);
  if (!found) return found.error();
  const Ref<Spatial> object = found.value(), camera = WorldState::of(world).graph.camera;
  if (!object->parent()) return Error{.cause = "the root cannot be deleted"};
  if (object == camera) return Error{.cause = "the camera that the game is seen through cannot be deleted"};

  std::vector<std::string> notes;
  Result<Subtree> subtree = Subtree::of(object, notes);
  if (subtree && camera && isAtOrBelow(*camera, *object) && !subtree.value().hasPart(camera)) {
    // It would be spared anyway. This way, undoing puts that very camera back, and the game's Refs to it hold.
    change::Values pose = valuesOf(camera);
    const change::Place place{camera, camera->parent(), nextSiblingOf(*camera)};
    camera->detach();
    noteChangesSince(std::move(pose));
    inverses.emplace_back(place);
    return perform(wanted);
  }
  if (!subtree) return subtree.error();
  subtree.value().remove();
  outcome.notes.insert(outcome.notes.end(), notes.begin(), notes.end());
  inverses.emplace_back(change::BringBack{std::make_shared<const Subtree>(std::move(subtree).value())});
  return {};
}

Result<void> Changes::perform(const change::BringBack& wanted) {
  const Result<Ref<Spatial>> top = wanted.subtree->bringBack(successors, outcome.notes);
  if (!top) return top.error();
  outcome.made = top.value();
  inverses.emplace_back(change::Remove{top.value()});
  return {};
}

Result<void> Changes::perform(const change::AddWire& wanted) {
  if (Result<void> added = addWire(wanted.wire, successors); !added) return added;
  // It is read back, since connecting puts the names in their declared letter case.
  KeptWire made = wanted.wire;
  const std::vector<Connection> connections = world.connections(successors.follow(made.source));
  made.index = std::min(made.index, connections.size() - 1);
  made.connection = connections[made.index];
  inverses.emplace_back(change::RemoveWire{std::move(made)});
  return {};
}

Result<void> Changes::perform(const change::RemoveWire& wanted) {
  Result<KeptWire> removed = removeWire(wanted.wire, successors);
  if (!removed) return removed.error();
  inverses.emplace_back(change::AddWire{std::move(removed).value()});
  return {};
}

}  // namespace tercet::detail
