// Exact answers about two shapes. Collision, in the public headers, says what each means.
#pragma once

#include <optional>

#include "physics/placed_shape.h"

namespace tercet::detail {

// Shapes that touch may have bounds that rounding has just parted. These touch.
inline Aabb withTouchingMargin(const Aabb& box, float margin = 0) {
  if (box.empty()) return box;
  const Vec3 room = margin + 1e-6f + 2e-7f * glm::max(glm::abs(box.min), glm::abs(box.max));
  return {box.min - room, box.max + room};
}

// Directions are of length 1.
std::optional<ShapeHit> rayHit(const Ray& ray, float maxDistance, const PlacedShape& target);
std::optional<ShapeHit> rayHit(const Ray& ray, float maxDistance, const Aabb& solid);
std::optional<ShapeHit> sweepHit(const PlacedShape& moving, Vec3 direction, float maxDistance,
                                 const PlacedShape& target);
std::optional<ShapeHit> nearestHit(Vec3 point, float maxDistance, const PlacedShape& target);

// Whether they come within `margin` of each other.
bool shapesTouch(const PlacedShape& a, const PlacedShape& b, float margin = 0);

// Its distance is the depth, which is negative for shapes that are apart but within `margin`.
std::optional<ShapeHit> deepestHit(const PlacedShape& shape, const PlacedShape& target, float margin = 0);

}  // namespace tercet::detail
