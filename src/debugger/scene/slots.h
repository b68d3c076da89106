// The scene's panels walk the world by slot, so that they touch only the objects that they show.
#pragma once

#include "world/world_state.h"

namespace tercet::detail {

inline const SceneGraph& sceneGraphOf(World& world) { return WorldState::of(world).graph; }

inline const MeshRenderer& rendererAt(const SceneGraph& graph, std::uint32_t slot) {
  return graph.renderers[graph.entry(slot).renderer];
}

}  // namespace tercet::detail
