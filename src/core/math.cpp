#include <tercet/core/color.h>
#include <tercet/core/math.h>

#include <cmath>

#include "core/srgb.h"

namespace tercet {
namespace {

Vec3 anyPerpendicular(Vec3 unit) { return glm::normalize(glm::cross(unit, std::abs(unit.x) < 0.9f ? kRight : kUp)); }

// Makes three axes orthonormal and right-handed, inventing those that a zero scale has wiped out.
Mat3 nearestRotation(Mat3 axes) {
  constexpr float kTiny = 1e-12f;
  int first = 0;
  while (first < 3 && glm::dot(axes[first], axes[first]) < kTiny) ++first;
  if (first == 3) return Mat3(1);
  const int second = (first + 1) % 3, third = (first + 2) % 3;
  Vec3 next = axes[second] - axes[first] * glm::dot(axes[first], axes[second]);
  if (glm::dot(next, next) < kTiny) next = glm::cross(axes[third], axes[first]);
  axes[second] = glm::dot(next, next) < kTiny ? anyPerpendicular(axes[first]) : glm::normalize(next);
  axes[third] = glm::cross(axes[first], axes[second]);
  return axes;
}

}  // namespace

Quat axisAngle(Vec3 axis, float angle) {
  const float length = glm::length(axis);
  return length > 0 ? glm::angleAxis(angle, axis / length) : kNoRotation;
}

Quat yawPitchRoll(float yaw, float pitch, float roll) {
  return glm::angleAxis(yaw, kUp) * glm::angleAxis(pitch, kRight) * glm::angleAxis(roll, -kForward);
}

Quat lookRotation(Vec3 direction, Vec3 up) {
  if (!(glm::dot(direction, direction) > 0)) return kNoRotation;
  const Vec3 back = -glm::normalize(direction);
  Vec3 right = glm::cross(up, back);
  // Looking along `up`: keep +X on the right, as it would be after pitching there.
  if (glm::dot(right, right) <= 1e-12f * glm::dot(up, up)) right = glm::cross(anyPerpendicular(back), back);
  // Nearly along `up`, the cross product is mostly rounding error and need not be square to `back`.
  right = glm::normalize(right - back * glm::dot(right, back));
  return glm::normalize(glm::quat_cast(Mat3(right, glm::cross(back, right), back)));
}

Mat4 Transform::matrix() const {
  const Mat3 axes = glm::mat3_cast(rotation);
  return {Vec4(axes[0] * scale.x, 0), Vec4(axes[1] * scale.y, 0), Vec4(axes[2] * scale.z, 0), Vec4(position, 1)};
}

Transform Transform::fromMatrix(const Mat4& matrix, Vec3 signs) {
  Transform result{.position = Vec3(matrix[3])};
  Mat3 axes(matrix);
  for (int i = 0; i < 3; ++i) {
    result.scale[i] = glm::length(axes[i]) * (signs[i] < 0 ? -1.0f : 1.0f);
    if (result.scale[i] != 0) axes[i] /= result.scale[i];
  }
  if (glm::determinant(axes) < 0) {
    int flipped = 0;
    for (int i = 1; i < 3; ++i) {
      if (axes[i][i] < axes[flipped][flipped]) flipped = i;
    }
    result.scale[flipped] = -result.scale[flipped];
    axes[flipped] = -axes[flipped];
  }
  result.rotation = glm::normalize(glm::quat_cast(nearestRotation(axes)));
  return result;
}

Color Color::srgb(std::uint32_t rgb, float alpha) {
  const auto linear = [rgb](int shift) { return detail::decodeSrgb(static_cast<float>(rgb >> shift & 255) / 255); };
  return {linear(16), linear(8), linear(0), alpha};
}

}  // namespace tercet
