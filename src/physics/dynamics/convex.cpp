#include "physics/dynamics/convex.h"

#include <algorithm>

#include "physics/dynamics/conversions.h"

namespace tercet::detail::bullet {
namespace {

Vec3 farthestOf(std::span<const Vec3> points, Vec3 direction) {
  Vec3 best = points[0];
  float most = glm::dot(best, direction);
  for (const Vec3 point : points.subspan(1)) {
    if (const float along = glm::dot(point, direction); along > most) {
      most = along;
      best = point;
    }
  }
  return best;
}

Vec3 cornerTowards(Vec3 half, Vec3 direction) {
  return {std::copysign(half.x, direction.x), std::copysign(half.y, direction.y), std::copysign(half.z, direction.z)};
}

Mat3 diagonal(Vec3 values) { return {Vec3(values.x, 0, 0), Vec3(0, values.y, 0), Vec3(0, 0, values.z)}; }

Bulk capsuleBulk(float radius, float length) {
  const float r2 = radius * radius, tube = kPi * r2 * length, caps = kPi * r2 * radius * 4 / 3;
  const float along = tube * r2 / 2 + caps * r2 * 0.4f;
  const float across =
      tube * (r2 / 4 + length * length / 12) + caps * (r2 * 0.4f + length * (length / 4 + radius * 3 / 8));
  return {tube + caps, diagonal(Vec3(across, along, across) / (tube + caps))};
}

}  // namespace

Convex Convex::of(const PlacedShape& placed, HullCache& hulls) {
  Convex convex;
  convex.center = placed.pose.scale * placed.shape.center();
  convex.half = glm::max(placed.halfSize(), kThinnest);
  const Vec3 half = convex.half;
  switch (placed.shape.kind()) {
    case Shape::Kind::Sphere:
    case Shape::Kind::Capsule:
      convex.kind = Kind::Round;
      convex.margin = convex.innerRadius = half.x;
      convex.outerRadius = half.y;
      break;
    case Shape::Kind::Box:
      convex.kind = Kind::Box;
      convex.innerRadius = std::min({half.x, half.y, half.z});
      convex.outerRadius = glm::length(half);
      convex.margin = coreMargin(convex.innerRadius);
      break;
    default:
      convex.kind = Kind::Hull;
      convex.hull = hulls.hull(placed.shape, placed.pose.scale);
      convex.center += convex.hull->center;
      convex.innerRadius = convex.hull->innerRadius;
      convex.margin = convex.hull->margin;
      convex.half = Vec3(0);
      for (const Vec3 corner : convex.hull->corners) {
        convex.half = glm::max(convex.half, glm::abs(corner));
        convex.outerRadius = std::max(convex.outerRadius, glm::length(corner));
      }
  }
  return convex;
}

Vec3 Convex::farthest(Vec3 direction) const {
  switch (kind) {
    case Kind::Box: return cornerTowards(half, direction);
    case Kind::Hull: return farthestOf(hull->corners, direction);
    default: return farthestOfCore(direction) + direction * margin;
  }
}

Vec3 Convex::farthestOfCore(Vec3 direction) const {
  switch (kind) {
    case Kind::Round: return {0, std::copysign(half.y - margin, direction.y), 0};
    case Kind::Box: return cornerTowards(half - margin, direction);
    case Kind::Hull: return farthestOf(hull->core, direction);
    default: return farthestOf(triangle, direction);
  }
}

Bulk Convex::bulk() const {
  if (kind == Kind::Hull) return hull->bulk;
  if (kind == Kind::Round) return capsuleBulk(margin, 2 * (half.y - margin));
  return {8 * half.x * half.y * half.z, diagonal((squared(half) - half * half) / 3.0f)};
}

Aabb PlacedConvex::bounds() const {
  if (convex.kind == Convex::Kind::Round) {
    return Aabb::around(position, glm::abs(axes[1]) * convex.leverage() + convex.margin);
  }
  return Aabb::around(position, Mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * convex.half);
}

}  // namespace tercet::detail::bullet
