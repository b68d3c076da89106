#pragma once

#include <tercet/assets/mesh_model.h>

namespace tercet::detail {

// All that a node's own properties can be: as saved, at any time of some clips, and in any blend of those.
struct NodeRange {
  Aabb position{}, scale{};
  bool turns = false;
  std::vector<Vec2> morphWeights{};  // the lowest and highest of each that a clip sets

  bool moves() const { return turns || position.min != position.max || scale.min != scale.max; }
  float largestScale() const;
  bool canFlip() const;  // between mirrored and not
};

std::vector<NodeRange> rangesOf(std::span<const ModelNode> nodes, std::span<const AnimationClip> clips);

}  // namespace tercet::detail
