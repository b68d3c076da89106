#include "assets/animation/dual_quaternion.h"

#include <cmath>

namespace tercet::detail {
namespace {

float squaredSize(const Mat3& m) { return glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]); }

// The rotation of the polar decomposition, by Newton's method. A matrix with an even scale takes one step.
Quat turnIn(const Mat4& matrix) {
  Mat3 axes(matrix);
  axes *= std::sqrt(3 / squaredSize(axes));
  const float volume = glm::determinant(axes);
  if (!(std::abs(volume) > 1e-6f)) return Transform::fromMatrix(matrix).rotation;
  if (volume < 0) axes = -axes;
  for (int step = 0; step < 16; ++step) {
    const Mat3 before = axes, cofactors = cofactorsOf(axes);
    axes += cofactors * std::sqrt(3 / squaredSize(cofactors));
    axes *= std::sqrt(3 / squaredSize(axes));
    if (squaredSize(axes - before) < 1e-9f) break;
  }
  return glm::normalize(glm::quat_cast(axes));
}

}  // namespace

DualJoint DualJoint::from(const Mat4& matrix) {
  const Quat turn = turnIn(matrix);
  return {turn, Quat(0, Vec3(matrix[3])) * turn * 0.5f, glm::transpose(glm::mat3_cast(turn)) * Mat3(matrix)};
}

void DualJoint::add(const DualJoint& joint, float weight, const DualJoint& heaviest) {
  const float signedWeight = glm::dot(joint.real, heaviest.real) < 0 ? -weight : weight;
  real += joint.real * signedWeight;
  dual += joint.dual * signedWeight;
  stretch += joint.stretch * weight;
}

Mat4 DualJoint::matrix() const {
  const float length = glm::length(real);
  const Quat turn = real / length, move = dual / length * glm::conjugate(turn) * 2.0f;
  Mat4 result(glm::mat3_cast(turn) * stretch);
  result[3] = Vec4(move.x, move.y, move.z, 1);
  return result;
}

}  // namespace tercet::detail
