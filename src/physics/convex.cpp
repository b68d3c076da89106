#include "physics/convex.h"

#include <array>

namespace tercet::detail {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

// Cores nearer than this give no trustworthy direction.
constexpr double kCoincident = 1e-8;

// A point of the difference of two shapes, or a blend of several.
struct Difference {
  DVec3 point, onB;
};

// Up to four points, and the point between them that is nearest the origin.
struct Simplex {
  std::array<Difference, 4> corners{};
  std::size_t count = 0;
  Difference nearest{};

  Simplex without(std::size_t corner) const {
    Simplex fewer = *this;
    fewer.corners[corner] = corners[--fewer.count];
    return fewer;
  }

  // The weights, in any scale, of the origin's projection onto the corners' line, plane or space, which it sets.
  std::array<double, 4> project() {
    const DVec3 &a = corners[0].point, &b = corners[1].point, &c = corners[2].point, &d = corners[3].point;
    if (count == 2) {
      const DVec3 edge = b - a;
      nearest.point = glm::cross(glm::cross(edge, a), edge) / glm::dot(edge, edge);
      return {glm::dot(b, edge), -glm::dot(a, edge)};
    }
    if (count == 3) {
      const DVec3 normal = glm::cross(b - a, c - a);
      nearest.point = normal * (glm::dot(a, normal) / glm::dot(normal, normal));
      return {glm::dot(glm::cross(b, c), normal), glm::dot(glm::cross(c, a), normal),
              glm::dot(glm::cross(a, b), normal)};
    }
    const auto volume = [](const DVec3& p, const DVec3& q, const DVec3& r) { return glm::dot(p, glm::cross(q, r)); };
    const double whole = volume(b - a, c - a, d - a);
    if (std::abs(whole) <= 1e-13 * glm::length(b - a) * glm::length(c - a) * glm::length(d - a)) return {};
    nearest.point = DVec3(0);
    return {volume(b, c, d) / whole, -volume(a, c, d) / whole, volume(a, b, d) / whole, -volume(a, b, c) / whole};
  }

  // Finds `nearest`, and keeps only the corners that it lies between.
  void reduce() {
    if (count == 1) {
      nearest = corners[0];
      return;
    }
    const std::array<double, 4> weights = project();
    Simplex best;
    for (std::size_t i = 0; i < count; ++i) {
      if (weights[i] > 0) continue;
      Simplex face = without(i);
      face.reduce();
      if (best.count == 0 || face.squaredDistance() < best.squaredDistance()) best = face;
    }
    if (best.count != 0) {
      *this = best;
      return;
    }
    const double total = weights[0] + weights[1] + weights[2] + weights[3];
    nearest.onB = DVec3(0);
    for (std::size_t i = 0; i < count; ++i) nearest.onB += corners[i].onB * (weights[i] / total);
  }

  double squaredDistance() const { return glm::dot(nearest.point, nearest.point); }
};

// Between the cores alone.
Gap coreGap(const Convex& a, const Convex& b, double limit) {
  const auto farthest = [&](const DVec3& direction) {
    const DVec3 onB = b.support(-direction);
    return Difference{a.support(direction) - onB, onB};
  };
  Simplex simplex{.corners = {farthest(b.origin - a.origin)}, .count = 1};
  simplex.reduce();
  for (int step = 0; step < 256; ++step) {
    const double distance = std::sqrt(simplex.squaredDistance());
    if (distance <= kCoincident) return {simplex.nearest.onB};
    const Difference next = farthest(-simplex.nearest.point);
    const double atLeast = glm::dot(next.point, simplex.nearest.point) / distance;
    if (atLeast > limit || distance - atLeast <= 1e-11 * (1 + distance)) break;

    Simplex larger = simplex;
    larger.corners[larger.count++] = next;
    larger.reduce();
    if (!(larger.squaredDistance() < simplex.squaredDistance())) break;
    simplex = larger;
  }
  const double distance = std::sqrt(simplex.squaredDistance());
  return {simplex.nearest.onB, simplex.nearest.point / distance, distance};
}

Gap rounded(const Gap& cores, const Convex& a, const Convex& b) {
  return {cores.point + cores.normal * b.radius, cores.normal, cores.distance - a.radius - b.radius};
}

}  // namespace

Convex Convex::of(const PlacedShape& placed) {
  const DMat3 turn = glm::mat3_cast(glm::normalize(glm::dquat(placed.pose.rotation)));
  const Shape& shape = placed.shape;
  Convex convex{.origin = DVec3(placed.pose.position) + turn * (DVec3(placed.pose.scale) * DVec3(shape.center()))};
  DVec3 scale = shape.kind() <= Shape::Kind::Capsule ? placed.halfSize() : placed.pose.scale;
  if (shape.kind() == Shape::Kind::Sphere || shape.kind() == Shape::Kind::Capsule) {
    convex.radius = scale.x;
    scale -= convex.radius;
  }
  convex.axes = {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z};
  if (shape.kind() == Shape::Kind::ConvexHull) convex.points = shape.points();
  return convex;
}

DVec3 Convex::support(const DVec3& direction) const {
  const DVec3 local = direction * axes;
  DVec3 best(std::copysign(1.0, local.x), std::copysign(1.0, local.y), std::copysign(1.0, local.z));
  double farthest = -kEndless;
  for (const Vec3 point : points) {
    if (const double along = glm::dot(local, DVec3(point)); along > farthest) {
      farthest = along;
      best = point;
    }
  }
  return origin + axes * best;
}

Aabb Convex::bounds() const {
  Aabb box;
  for (int axis = 0; axis < 3; ++axis) {
    DVec3 direction(0);
    direction[axis] = 1;
    box.min[axis] = static_cast<float>(support(-direction)[axis] - radius);
    box.max[axis] = static_cast<float>(support(direction)[axis] + radius);
  }
  return box;
}

Gap gapBetween(const Convex& a, const Convex& b, double limit) {
  return rounded(coreGap(a, b, limit + a.radius + b.radius), a, b);
}

Gap signedGapBetween(const Convex& a, const Convex& b, double limit) {
  const Gap apart = coreGap(a, b, limit + a.radius + b.radius);
  if (apart.distance > 0) return rounded(apart, a, b);

  // The nearest points of the two, once they have been moved just apart, are where they met.
  Gap overlap = coreOverlap(a, b);
  Convex freed = a;
  freed.origin += overlap.normal * (1e-4 - overlap.distance);
  overlap.point = coreGap(freed, b, kEndless).point;
  return rounded(overlap, a, b);
}

std::optional<Gap> impactOf(Convex a, const DVec3& direction, double maxDistance, const Convex& b) {
  // The gap is a convex function of the distance gone, so Newton's method never passes the impact. It aims just
  // short, where there is still a gap to give the normal.
  constexpr double kShort = kTouching / 2, kAlong = 1e-5;
  const DVec3 start = a.origin;
  double gone = 0;
  for (int step = 0; step < 64; ++step) {
    Gap gap = signedGapBetween(a, b, kEndless);
    const double closing = -glm::dot(gap.normal, direction);
    if (gap.distance <= kTouching) {
      if (step == 0 && closing <= kAlong) return std::nullopt;
      gap.distance = std::min(step == 0 || closing < 0.01 ? gone : gone + gap.distance / closing, maxDistance);
      return gap;
    }
    if (!(closing > 1e-12)) return std::nullopt;
    gone += (gap.distance - kShort) / closing;
    if (gone > maxDistance) return std::nullopt;
    a.origin = start + direction * gone;
  }
  return std::nullopt;
}

}  // namespace tercet::detail
