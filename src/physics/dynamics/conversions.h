#pragma once

#include <LinearMath/btTransform.h>

#include "physics/dynamics/rigid_pose.h"

namespace tercet::detail::bullet {

inline btVector3 toBullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline btTransform toBullet(const RigidPose& pose) {
  const Quat& q = pose.rotation;
  return btTransform(btQuaternion(q.x, q.y, q.z, q.w), toBullet(pose.position));
}

inline Vec3 fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Quat fromBullet(const btMatrix3x3& axes) {
  btQuaternion q;
  axes.getRotation(q);
  return glm::normalize(Quat(q.w(), q.x(), q.y(), q.z()));
}

inline float squared(Vec3 v) { return glm::dot(v, v); }

}  // namespace tercet::detail::bullet
