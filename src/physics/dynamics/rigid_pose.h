#pragma once

#include <tercet/core/math.h>

#include <cmath>

namespace tercet::detail {

// A Transform without a scale.
struct RigidPose {
  Vec3 position{0};
  Quat rotation = kNoRotation;

  Vec3 operator*(Vec3 point) const { return position + rotation * point; }
  RigidPose operator*(const RigidPose& local) const { return {*this * local.position, rotation * local.rotation}; }

  // The reverse of the two above.
  Vec3 toLocal(Vec3 point) const { return glm::conjugate(rotation) * (point - position); }
  RigidPose toLocal(const RigidPose& pose) const {
    return {toLocal(pose.position), glm::conjugate(rotation) * pose.rotation};
  }

  // The pose that is `share` of the way to another, or past it.
  RigidPose towards(const RigidPose& end, float share) const {
    if (share == 1) return end;
    const Vec3 turn = turnTo(end) * share;
    return {position + (end.position - position) * share, axisAngle(turn, glm::length(turn)) * rotation};
  }

  // The axis, times the angle, of the shortest turn to another pose.
  Vec3 turnTo(const RigidPose& end) const {
    const Quat turn = end.rotation * glm::conjugate(rotation);
    const Vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    return sine > 0 ? axis * (std::copysign(2.0f, turn.w) * std::atan2(sine, std::abs(turn.w)) / sine) : Vec3(0);
  }

  bool within(const RigidPose& other, float metres, float radians) const {
    const Quat turn = other.rotation * glm::conjugate(rotation);
    return glm::distance(position, other.position) <= metres &&
           2 * glm::length(Vec3(turn.x, turn.y, turn.z)) <= radians;
  }

  // Not if it is NaN, or so far out that squares of its coordinates would overflow.
  bool usable() const {
    return glm::dot(position, position) < 1e24f && std::abs(glm::dot(rotation, rotation) - 1) < 0.1f;
  }

  // What rounding alone may do to a position this far from the origin.
  float noise() const { return 1e-5f + 1e-6f * glm::length(position); }

  bool operator==(const RigidPose&) const = default;
};

inline Vec3 finiteOrZero(Vec3 vector) { return std::isfinite(glm::dot(vector, vector)) ? vector : Vec3(0); }

}  // namespace tercet::detail
