#include "levels/saves/level_change.h"

#include <algorithm>

#include "levels/builder.h"
#include "world/saving/interlude.h"

namespace tercet::detail {
namespace {

using KeptTops = std::unordered_set<Ref<Spatial>>;

bool isAtOrBelowOneOf(Ref<Spatial> object, const KeptTops& tops) {
  while (object && !tops.contains(object)) object = object->parent();
  return static_cast<bool>(object);
}

// Each becomes a child of the root, unless it is below another.
KeptTops setApart(World& world, const std::vector<Ref<Spatial>>& keep) {
  KeptTops tops;
  for (const Ref<Spatial>& object : keep) {
    if (object && object->parent()) tops.insert(object);
  }
  for (const Ref<Spatial>& object : keep) {
    if (tops.contains(object) && !isAtOrBelowOneOf(object->parent(), tops)) object->detach();
  }
  if (!isAtOrBelowOneOf(world.camera(), tops)) {
    const Ref<Camera> fresh = world.spawn<Camera>("camera");
    Cameras(WorldState::of(world).looks).inherit(*fresh);
    world.setCamera(fresh);
    tops.insert(fresh);
  }
  return tops;
}

void switchLevel(World& world, const Blueprint& level, const LevelChangeOptions& options) {
  WorldState& state = WorldState::of(world);
  state.interlude->removeAllBut(setApart(world, options.keep));
  state.events.dropOrphans();
  state.interlude->resetSurroundings();

  // So that a level's objects have the order among themselves that they would have in a new world.
  std::vector<std::uint32_t> slots(state.graph.freeSlots().begin(), state.graph.freeSlots().end());
  std::ranges::sort(slots, std::greater());
  state.graph.setFreeSlots(std::move(slots), 0);

  build(world, level);
  if (options.done) options.done();
}

}  // namespace

void changeLevelSoon(World& world, std::shared_ptr<const Blueprint> level, LevelChangeOptions options) {
  for (const Ref<Spatial>& object : options.keep) {
    if (object && &object->world() != &world) fail("changeLevel() was told to keep an object of another world");
  }
  if (Interlude* interlude = WorldState::of(world).interlude) {
    interlude->replace(
        [&world, level = std::move(level), options = std::move(options)] { switchLevel(world, *level, options); });
  }
}

}  // namespace tercet::detail
