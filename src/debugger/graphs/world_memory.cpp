#include "debugger/graphs/world_memory.h"

#include <unordered_set>

#include "assets/material_maps.h"
#include "frame/mailbox.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// Each mesh and image that an object is drawn with, once.
class AssetTally {
 public:
  void add(const MeshRenderer& renderer) {
    add(renderer.material);
    if (!renderer.mesh || !seen_.insert(renderer.mesh->parts().data()).second) return;
    for (const MeshData& part : renderer.mesh->parts()) add(part);
  }

  std::size_t meshes = 0, images = 0;  // bytes

 private:
  void add(const MeshData& part) {
    meshes += heldBy(part.positions, part.normals, part.tangents, part.uv0, part.uv1, part.colors, part.indices,
                     part.jointWeights, part.dualQuaternion);
    for (const MorphTarget& target : part.morphTargets)
      meshes += heldBy(target.positions, target.normals, target.tangents);
    for (const DetailLevel& level : part.detailLevels) meshes += heldBy(level.indices);
    add(part.material);
  }

  void add(const MaterialPtr& material) {
    if (!material) return;
    for (const MaterialMap& map : kMaterialMaps) {
      const Image* image = (*material.*map.member).image.get();
      if (image && seen_.insert(image).second) images += heldBy(image->pixels, image->radiance);
    }
  }

  std::unordered_set<const void*> seen_;
};

}  // namespace

MemoryReport measureWorld(World& world) {
  const WorldState& state = WorldState::of(world);
  const SceneGraph& graph = state.graph;
  AssetTally assets;
  graph.renderers.forEachAnnounced([&](std::uint32_t id) { assets.add(graph.renderers[id]); });

  constexpr MemoryPart::Owner kOwner = MemoryPart::Owner::Simulation;
  return {{kOwner, "Objects", heldBy(graph.pools, graph.updates)},
          {kOwner, "Poses", heldBy(graph.transforms)},
          {kOwner, "Tree", graph.slotBytes() + heldBy(graph.hierarchy)},
          {kOwner, "Names", heldBy(graph.names)},
          {kOwner, "Looks", heldBy(graph.renderers)},
          {kOwner, "Colliders", heldBy(state.colliders)},
          {kOwner, "Bodies", heldBy(state.bodies, state.rigidBodies)},
          {kOwner, "Wiring", heldBy(state.events)},
          {kOwner, "Packets", state.packets ? heldBy(*state.packets) : 0},
          {kOwner, "Meshes", assets.meshes},
          {kOwner, "Images", assets.images}};
}

}  // namespace tercet::detail
