#include "world/physics/parent_frame.h"

namespace tercet::detail {
namespace {

bool inWorldSpace(const SceneGraph& graph, std::uint32_t slot) {
  const Transforms& transforms = graph.transforms;
  while ((slot = graph.hierarchy.parent(slot)) != kNone) {
    const Transforms::Pose& pose = transforms.pose(slot);
    if (pose.position != Vec3(0) || pose.rotation != kNoRotation || transforms.scale(slot) != Vec3(1)) return false;
  }
  return true;
}

}  // namespace

Quat turnOf(const Mat3& change) {
  return Transform::fromMatrix(Mat4(glm::determinant(change) < 0 ? -change : change)).rotation;
}

RigidPose rigidPoseOf(const SceneGraph& graph, std::uint32_t slot) {
  if (inWorldSpace(graph, slot)) return {graph.transforms.pose(slot).position, graph.transforms.rotation(slot)};
  return {graph.object(slot)->worldPosition(), graph.object(slot)->worldRotation()};
}

ParentFrame::ParentFrame(const SceneGraph& graph, std::uint32_t slot) : plain_(inWorldSpace(graph, slot)) {
  if (plain_) return;
  const Mat4 matrix = graph.worldMatrix(graph.hierarchy.parent(slot));
  origin_ = matrix[3];
  axes_ = matrix;
  usable_ = std::isnormal(glm::determinant(axes_));
  if (!usable_) return;
  inverse_ = glm::inverse(axes_);
  turn_ = turnOf(axes_);
  while ((slot = graph.hierarchy.parent(slot)) != kNone) {
    const Vec3 scale = graph.transforms.scale(slot);
    distorted_ |= scale.x < 0 || scale != Vec3(scale.x);
  }
}

RigidPose ParentFrame::toLocal(const RigidPose& pose) const {
  if (plain_) return pose;
  return {inverse_ * (pose.position - origin_),
          distorted_ ? lookRotation(inverse_ * (pose.rotation * kForward), inverse_ * (pose.rotation * kUp))
                     : glm::conjugate(turn_) * pose.rotation};
}

}  // namespace tercet::detail
