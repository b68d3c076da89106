#include "edits/objects.h"

#include <fmt/core.h>

#include "world/world_state.h"

namespace tercet::detail {

ObjectId idOf(const Ref<Spatial>& object) {
  if (!object) return {};
  const Handle handle = handleOf(object.get());
  return {handle.slot(), handle.generation};
}

Ref<Spatial> Successors::follow(const Ref<Spatial>& object) const {
  Ref<Spatial> at = object;
  while (!at) {
    const auto found = next_.find(at);
    if (found == next_.end()) return {};
    at = found->second;
  }
  return at;
}

Ref<Spatial> Successors::find(ObjectId id) const {
  const SceneGraph& graph = WorldState::of(world_).graph;
  // An odd generation would match an object that is being destroyed.
  if (id.slot >= graph.slotCount() || id.generation % 2 != 0) return {};
  const Ref<Spatial> named(graph.handle(id.slot, id.generation));
  return named && !graph.object(id.slot) ? nullptr : follow(named);
}

Result<Ref<Spatial>> Successors::require(const Ref<Spatial>& object, std::string_view role) const {
  if (const Ref<Spatial> found = follow(object)) return found;
  return Error{.cause = fmt::format("the {} is no longer in the world", role)};
}

std::string shortLabel(const Spatial& object) {
  return object.name().empty() ? classOf(object).name() : fmt::format("\"{}\"", object.name());
}

bool isAtOrBelow(const Spatial& object, const Spatial& top) {
  const Hierarchy& hierarchy = WorldState::of(top.world()).graph.hierarchy;
  return hierarchy.isAtOrBelow(SceneGraph::slotOf(object), SceneGraph::slotOf(top));
}

Ref<Spatial> nextSiblingOf(const Spatial& object) {
  const SceneGraph& graph = WorldState::of(object.world()).graph;
  std::uint32_t slot = graph.hierarchy.nextSibling(SceneGraph::slotOf(object));
  while (slot != kNone && !graph.alive(slot)) slot = graph.hierarchy.nextSibling(slot);
  return slot == kNone ? nullptr : graph.object(slot);
}

void placeBefore(const Spatial& object, const Ref<Spatial>& sibling) {
  Hierarchy& hierarchy = WorldState::of(object.world()).graph.hierarchy;
  const std::uint32_t slot = SceneGraph::slotOf(object), parent = hierarchy.parent(slot);
  const auto makeLast = [&](std::uint32_t moved) {
    hierarchy.unlink(moved);
    hierarchy.link(moved, parent);
  };
  if (sibling.get() == &object) return;
  makeLast(slot);
  if (!sibling || sibling->parent() != object.parent()) return;
  for (std::uint32_t at = SceneGraph::slotOf(*sibling); at != slot;)
    makeLast(std::exchange(at, hierarchy.nextSibling(at)));
}

void replaceParameters(Geometry& object, const ParameterValues& values) {
  ObjectParameters& held = WorldState::of(object.world()).graph.parameters;
  const std::uint32_t slot = SceneGraph::slotOf(object);
  for (const auto& [name, value] : ParameterValues(object.parameters())) {
    if (!values.contains(name)) held.reset(slot, name);
  }
  for (const auto& [name, value] : values) held.set(slot, name, value);
}

}  // namespace tercet::detail
