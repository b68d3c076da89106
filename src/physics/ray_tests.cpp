#include "physics/pieces.h"
#include "physics/shape_tests.h"

namespace tercet::detail {
namespace {

ShapeHit startingInside(const Ray& ray) { return {ray.origin, -ray.direction, 0}; }

std::optional<ShapeHit> rayHitsBox(const Ray& ray, float maxDistance, const PlacedShape& box) {
  const Quat back = glm::conjugate(box.pose.rotation);
  const Ray local{back * (ray.origin - box.pose.position) - box.pose.scale * box.shape.center(), back * ray.direction};
  const std::optional<ShapeHit> hit = rayHit(local, maxDistance, Aabb::around(Vec3(0), box.halfSize()));
  if (!hit) return std::nullopt;
  if (hit->distance == 0) return startingInside(ray);
  return ShapeHit{ray.at(hit->distance), box.pose.rotation * hit->normal, hit->distance};
}

std::optional<ShapeHit> rayHitsSphere(const Ray& ray, float maxDistance, const PlacedShape& sphere) {
  const DVec3 from = DVec3(ray.origin) - DVec3(sphere.center()), direction = glm::normalize(DVec3(ray.direction));
  const double radius = sphere.halfSize().x, middle = -glm::dot(from, direction);
  if (glm::dot(from, from) <= radius * radius) return startingInside(ray);
  const DVec3 closest = from + direction * middle;
  const double depth = radius * radius - glm::dot(closest, closest);
  if (middle < 0 || depth < 0) return std::nullopt;
  const double exact = middle - std::sqrt(depth);
  const auto distance = static_cast<float>(exact);
  if (distance > maxDistance) return std::nullopt;
  return ShapeHit{ray.at(distance), radius > 0 ? (from + direction * exact) / radius : -direction, distance};
}

std::optional<ShapeHit> rayHitsTriangle(const Ray& ray, float maxDistance, const Convex& triangle) {
  const auto corner = [&](std::size_t i) {
    return triangle.origin - DVec3(ray.origin) + triangle.axes * DVec3(triangle.points[i]);
  };
  const DVec3 a = corner(0), b = corner(1), c = corner(2), direction(ray.direction);

  // Two triangles work out the same number for the edge they share, so no ray slips between them.
  const DVec3 sides(glm::dot(direction, glm::cross(b, c)), glm::dot(direction, glm::cross(c, a)),
                    glm::dot(direction, glm::cross(a, b)));
  if (std::min({sides.x, sides.y, sides.z}) < 0 && std::max({sides.x, sides.y, sides.z}) > 0) return std::nullopt;
  const DVec3 normal = glm::cross(b - a, c - a);
  const double facing = glm::dot(normal, direction);
  if (facing == 0) return std::nullopt;
  const auto distance = static_cast<float>(glm::dot(normal, a) / facing);
  if (!(distance >= 0 && distance <= maxDistance)) return std::nullopt;
  return ShapeHit{ray.at(distance), glm::normalize(normal) * -std::copysign(1.0, facing), distance};
}

std::optional<ShapeHit> rayHitsSurface(const Ray& ray, float maxDistance, const PlacedShape& surface) {
  std::optional<ShapeHit> first;
  Pieces(surface).along({ray.origin, ray.origin}, ray.direction, maxDistance, [&](const Convex& triangle) {
    if (const std::optional<ShapeHit> hit = rayHitsTriangle(ray, maxDistance, triangle)) {
      first = hit;
      maxDistance = hit->distance;
    }
    return maxDistance;
  });
  return first;
}

std::optional<ShapeHit> rayHitsConvex(const Ray& ray, float maxDistance, const PlacedShape& placed) {
  const Convex point{.origin = ray.origin}, target = Convex::of(placed);
  if (gapBetween(point, target, kTouching).distance <= kTouching) return startingInside(ray);
  const std::optional<Gap> impact = impactOf(point, ray.direction, maxDistance, target);
  if (!impact) return std::nullopt;
  const auto distance = static_cast<float>(impact->distance);
  return ShapeHit{ray.at(distance), impact->normal, distance};
}

}  // namespace

std::optional<ShapeHit> rayHit(const Ray& ray, float maxDistance, const Aabb& solid) {
  float enter = 0, leave = maxDistance;
  int face = -1;
  for (int axis = 0; axis < 3; ++axis) {
    const float low = solid.min[axis] - ray.origin[axis], high = solid.max[axis] - ray.origin[axis];
    if (ray.direction[axis] == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    const float toLow = low / ray.direction[axis], toHigh = high / ray.direction[axis];
    const float near = std::min(toLow, toHigh);
    face = near > enter ? axis : face;
    enter = std::max(enter, near);
    leave = std::min(leave, std::max(toLow, toHigh));
  }
  if (!(enter <= leave)) return std::nullopt;
  if (face < 0) return startingInside(ray);
  const auto along = [&](int axis) { return face == axis ? -std::copysign(1.0f, ray.direction[axis]) : 0.0f; };
  return ShapeHit{ray.at(enter), {along(0), along(1), along(2)}, enter};
}

std::optional<ShapeHit> rayHit(const Ray& ray, float maxDistance, const PlacedShape& target) {
  if (target.shape.kind() == Shape::Kind::Box) return rayHitsBox(ray, maxDistance, target);
  if (target.shape.kind() == Shape::Kind::Sphere) return rayHitsSphere(ray, maxDistance, target);
  return target.isSurface() ? rayHitsSurface(ray, maxDistance, target) : rayHitsConvex(ray, maxDistance, target);
}

}  // namespace tercet::detail
