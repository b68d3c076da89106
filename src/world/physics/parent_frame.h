#pragma once

#include "physics/dynamics/rigid_pose.h"
#include "scene/scene_graph.h"

namespace tercet::detail {

// How a change of space turns an axis of rotation, which a mirror does not turn over.
Quat turnOf(const Mat3& change);

// As Spatial's worldPosition() and worldRotation().
RigidPose rigidPoseOf(const SceneGraph& graph, std::uint32_t slot);

// The space in which an object's pose and velocities are given.
class ParentFrame {
 public:
  ParentFrame(const SceneGraph& graph, std::uint32_t slot);

  // Not below a parent that is NaN, or scaled to nothing.
  bool usable() const { return usable_; }

  Vec3 toWorld(Vec3 vector) const { return plain_ ? vector : axes_ * vector; }
  Vec3 toLocal(Vec3 vector) const { return plain_ ? vector : inverse_ * vector; }
  Vec3 spinToWorld(Vec3 spin) const { return plain_ ? spin : turn_ * spin; }
  Vec3 spinToLocal(Vec3 spin) const { return plain_ ? spin : glm::conjugate(turn_) * spin; }
  RigidPose toLocal(const RigidPose& pose) const;

 private:
  bool plain_ = true, usable_ = true;
  bool distorted_ = false;  // by an uneven or negative scale
  Vec3 origin_{0};
  Mat3 axes_{1}, inverse_{1};
  Quat turn_ = kNoRotation;
};

}  // namespace tercet::detail
