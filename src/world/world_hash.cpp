#include <xxhash.h>

#include <memory>

#include "world/world_state.h"

namespace tercet {

std::uint64_t World::hash() const {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> hasher(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(hasher.get());
  const auto add = [&](const auto&... values) { (XXH3_64bits_update(hasher.get(), &values, sizeof(values)), ...); };

  const detail::SceneGraph& scene = state_.graph;
  add(state_.tick, state_.random.state());
  for (std::uint32_t slot = 0; slot < scene.slotCount(); ++slot) {
    if (!scene.alive(slot)) continue;
    const detail::Transforms::Pose& pose = scene.transforms.pose(slot);
    add(slot, scene.hierarchy.parent(slot), pose.position, pose.rotation, scene.transforms.scale(slot),
        state_.bodies.motion(slot));
  }
  return XXH3_64bits_digest(hasher.get());
}

}  // namespace tercet
