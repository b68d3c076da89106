#include "physics/placed_shape.h"

#include <algorithm>

namespace tercet::detail {

Vec3 PlacedShape::halfSize() const {
  const Vec3 half = shape.size() * 0.5f * glm::abs(pose.scale);
  if (shape.kind() == Shape::Kind::Sphere) return Vec3(std::max({half.x, half.y, half.z}));
  if (shape.kind() != Shape::Kind::Capsule) return half;
  const float radius = std::max(half.x, half.z);
  return {radius, std::max(half.y, radius), radius};
}

PlacedShape::Extent PlacedShape::extent() const {
  const Shape::Kind kind = shape.kind();
  if (kind == Shape::Kind::None || (isSurface() && pose.scale.x * pose.scale.y * pose.scale.z == 0)) return {};
  Vec3 middle = pose.scale * (kind <= Shape::Kind::Capsule ? shape.center() : shape.bounds().center());
  Vec3 half = halfSize();
  if (pose.rotation != kNoRotation) {
    const Mat3 axes = glm::mat3_cast(pose.rotation);
    middle = axes * middle;
    half = kind == Shape::Kind::Sphere || kind == Shape::Kind::Capsule
               ? glm::abs(axes[1]) * (half.y - half.x) + half.x
               : glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
  }
  return {middle, half};
}

}  // namespace tercet::detail
