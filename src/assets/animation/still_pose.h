// A model posed on the processor, in the plainest way: for export, for bounds, and to check the device against.
#pragma once

#include "assets/model_data.h"

namespace tercet::detail {

struct PlacedMesh {
  int node = 0;
  bool visible = true;            // the node and all above it
  std::vector<MeshData> parts{};  // in the model's space, with no joints or morph targets left
};

// Each node's mesh after its morphs, skin and transform: at `time` on the file's timeline, or as saved if `clip` is
// null. Mirrored parts have their winding put right.
std::vector<PlacedMesh> stillPose(const ModelData& model, const AnimationClip* clip, float time);

}  // namespace tercet::detail
