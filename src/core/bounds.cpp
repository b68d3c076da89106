#include <tercet/core/bounds.h>

#include <algorithm>

namespace tercet {
namespace {

// The SIMD test in spatial/ does the same operations in the same order, so that both round alike.
float sum(Vec3 terms, float offset) { return terms.x + terms.y + terms.z + offset; }

// The signed distances of the corners that lie deepest and least deep inside the plane.
float farthest(const Plane& plane, const Aabb& box) {
  return sum(glm::max(plane.normal * box.min, plane.normal * box.max), plane.offset);
}
float nearest(const Plane& plane, const Aabb& box) {
  return sum(glm::min(plane.normal * box.min, plane.normal * box.max), plane.offset);
}

}  // namespace

Aabb Aabb::transformed(const Mat4& matrix) const {
  if (empty()) return {};
  const Vec3 half = size() * 0.5f;
  return around(
      Vec3(matrix * Vec4(center(), 1)),
      glm::abs(Vec3(matrix[0])) * half.x + glm::abs(Vec3(matrix[1])) * half.y + glm::abs(Vec3(matrix[2])) * half.z);
}

std::optional<float> Ray::distanceTo(const Plane& plane) const {
  const float approach = glm::dot(plane.normal, direction);
  if (approach == 0) return std::nullopt;
  const float distance = -(glm::dot(plane.normal, origin) + plane.offset) / approach;
  return distance >= 0 ? std::optional(distance) : std::nullopt;
}

Frustum Frustum::fromMatrix(const Mat4& viewProjection) {
  const Mat4 rows = glm::transpose(viewProjection);
  const std::array<Vec4, 6> sides{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                                  rows[3] - rows[1], rows[2],           rows[3] - rows[2]};
  Frustum frustum;
  std::transform(sides.begin(), sides.end(), frustum.planes.begin(), [](Vec4 side) {
    const float length = glm::length(Vec3(side));
    if (length > 0) side /= length;
    return Plane{Vec3(side), side.w};
  });
  return frustum;
}

bool Frustum::touches(const Aabb& box) const {
  return std::all_of(planes.begin(), planes.end(), [&](const Plane& plane) { return farthest(plane, box) >= 0; });
}

bool Frustum::contains(const Aabb& box) const {
  return std::all_of(planes.begin(), planes.end(), [&](const Plane& plane) { return nearest(plane, box) >= 0; });
}

}  // namespace tercet
