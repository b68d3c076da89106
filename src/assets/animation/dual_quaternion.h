#pragma once

#include <tercet/core/math.h>

namespace tercet::detail {

// A joint's matrix as a stretch and then a rigid motion. A dual quaternion can hold only the second, so stretches are
// blended apart, linearly.
struct DualJoint {
  Quat real{0, 0, 0, 0}, dual{0, 0, 0, 0};
  Mat3 stretch{0};

  static DualJoint from(const Mat4& matrix);

  // `heaviest` decides which way round each joint turns.
  void add(const DualJoint& joint, float weight, const DualJoint& heaviest);
  Mat4 matrix() const;
};

// Takes normals where `axes` takes points, but for their length and, in a mirror, their sign.
inline Mat3 cofactorsOf(const Mat3& axes) {
  return {glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])};
}

}  // namespace tercet::detail
