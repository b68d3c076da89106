// Takes a node's mesh into its model's space on the processor.
#pragma once

#include <tercet/assets/mesh_model.h>

#include "assets/animation/dual_quaternion.h"

namespace tercet::detail {

struct NodePose {
  Mat4 matrix{1};  // to the model's space
  std::vector<float> morphWeights{};
  bool visible = true;  // it and all above it
};

// At `time` on the file's timeline, or as saved if `clip` is null.
std::vector<NodePose> poseNodes(std::span<const ModelNode> nodes, const AnimationClip* clip, float time);

// Of the node's mesh.
std::span<const MeshData> partsOf(const MeshModel& model, const ModelNode& node);

struct PlacedPart {
  std::size_t node;
  const MeshData* data;
};

// What goes into each part of MeshModel::merged().
std::vector<std::vector<PlacedPart>> groupParts(const MeshModel& model, std::span<const NodePose> poses);

// The joint with the most weight in a skinned part. The part counts as mirrored when this joint is.
std::uint32_t leadingJoint(const MeshData& part);

class NodePlacement {
 public:
  // `poses` must outlive it.
  NodePlacement(std::span<const ModelNode> nodes, std::span<const Skin> skins, std::span<const NodePose> poses,
                std::size_t node);

  bool deforms() const;
  bool changesNothing() const { return !deforms() && pose_.matrix == Mat4(1); }

  // Appends `part` to one of the same layout and topology, which may already have more or fewer levels of detail.
  void append(const MeshData& part, MeshData& whole) const;

  // `outer` takes the model's space to the box's.
  void addBounds(const MeshData& part, Aabb& box, const Mat4& outer = Mat4(1)) const;

 private:
  void appendVertices(const MeshData& part, MeshData& whole) const;
  Mat4 skinAt(const MeshData& part, std::size_t vertex) const;
  Vec3 morphed(Vec3 value, const MeshData& part, std::vector<Vec3> MorphTarget::*offsets, std::size_t vertex) const;

  const NodePose& pose_;
  std::vector<std::size_t> morphs_;  // the targets with some weight
  std::vector<Mat4> joints_;
  std::vector<DualJoint> dualJoints_;
};

// Appends the indices of `part` and of its levels, whose errors grow by `scale`.
void appendIndices(const MeshData& part, std::uint32_t firstVertex, bool mirrored, float scale, MeshData& whole);

float largestScaleOf(const Mat4& matrix);

}  // namespace tercet::detail
