#include "assets/animation/still_pose.h"

#include "assets/animation/placement.h"

namespace tercet::detail {

std::vector<PlacedMesh> stillPose(const ModelData& model, const AnimationClip* clip, float time) {
  const std::vector<NodePose> poses = poseNodes(model.nodes, clip, time);
  std::vector<PlacedMesh> placed;
  for (std::size_t node = 0; node < poses.size(); ++node) {
    if (model.nodes[node].mesh < 0) continue;
    const NodePlacement placement(model.nodes, model.skins, poses, node);
    PlacedMesh& mesh = placed.emplace_back(PlacedMesh{.node = static_cast<int>(node), .visible = poses[node].visible});
    for (const MeshData& part : model.meshes[static_cast<std::size_t>(model.nodes[node].mesh)]) {
      placement.append(part, mesh.parts.emplace_back(MeshData{.topology = part.topology, .material = part.material}));
    }
  }
  return placed;
}

}  // namespace tercet::detail
