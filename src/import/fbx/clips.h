#pragma once

#include "assets/model_data.h"
#include "import/fbx/blend_shapes.h"
#include "import/fbx/rig.h"

namespace tercet::detail::fbx {

struct MorphedNode {
  int node = 0;
  const BlendShapes* shapes = nullptr;
};

// A clip for each take that has keys or changes the pose. `meshes` tell how fine a position must be.
std::vector<AnimationClip> bakeClips(Document& document, const std::deque<Take>& takes, const Rig& rig,
                                     std::span<const MorphedNode> morphed,
                                     const std::vector<std::vector<MeshData>>& meshes);

}  // namespace tercet::detail::fbx
