#include "physics/shape_tests.h"

#include "physics/pieces.h"

namespace tercet::detail {
namespace {

ShapeHit hitOf(const Gap& gap) { return {gap.point, gap.normal, static_cast<float>(gap.distance)}; }

// Visits pairs of pieces that may be within `margin`, until a visit returns false. Returns whether none did.
bool forEachClosePair(const PlacedShape& a, const PlacedShape& b, float margin,
                      FunctionRef<bool(const Convex&, const Convex&)> visit) {
  if (!a.isSurface() && !b.isSurface()) return visit(Convex::of(a), Convex::of(b));
  const Pieces others(b);
  return Pieces(a).near(withTouchingMargin(b.bounds(), margin), [&](const Convex& piece) {
    const auto withOther = [&](const Convex& other) { return visit(piece, other) ? 0.0f : -1.0f; };
    return others.near(withTouchingMargin(piece.bounds(), margin), withOther) ? 0.0f : -1.0f;
  });
}

}  // namespace

std::optional<ShapeHit> sweepHit(const PlacedShape& moving, Vec3 direction, float maxDistance,
                                 const PlacedShape& target) {
  std::optional<ShapeHit> first;
  const Pieces targets(target);
  // The moving shape's pieces that matter are those that the target would meet going the other way.
  Pieces(moving).along(
      moving.isSurface() ? target.bounds() : Aabb{}, -direction, maxDistance, [&](const Convex& piece) {
        targets.along(target.isSurface() ? piece.bounds() : Aabb{}, direction, maxDistance, [&](const Convex& other) {
          const std::optional<Gap> impact = impactOf(piece, direction, maxDistance, other);
          // Of a face and its edge met at once, the face is the one that stands more in the way.
          if (impact && (!first || impact->distance < first->distance - kTouching ||
                         glm::dot(Vec3(impact->normal), direction) < glm::dot(first->normal, direction))) {
            first = hitOf(*impact);
            maxDistance = first->distance;
          }
          return maxDistance;
        });
        return maxDistance;
      });
  return first;
}

std::optional<ShapeHit> nearestHit(Vec3 point, float maxDistance, const PlacedShape& target) {
  std::optional<ShapeHit> nearest;
  Pieces(target).around(point, maxDistance, [&](const Convex& piece) {
    const Gap gap = gapBetween({.origin = point}, piece, maxDistance + kTouching);
    const ShapeHit hit = gap.distance > 0 ? hitOf(gap) : ShapeHit{.point = point};
    if (hit.distance <= maxDistance) {
      nearest = hit;
      maxDistance = hit.distance;
    }
    return maxDistance;
  });
  return nearest;
}

bool shapesTouch(const PlacedShape& a, const PlacedShape& b, float margin) {
  const double limit = margin + kTouching;
  return !forEachClosePair(a, b, margin, [&](const Convex& piece, const Convex& other) {
    return gapBetween(piece, other, limit).distance > limit;
  });
}

std::optional<ShapeHit> deepestHit(const PlacedShape& shape, const PlacedShape& target, float margin) {
  std::optional<Gap> deepest;
  forEachClosePair(shape, target, margin, [&](const Convex& piece, const Convex& other) {
    const double limit = deepest ? deepest->distance : margin + kTouching;
    if (const Gap gap = signedGapBetween(piece, other, std::max(limit, 0.0)); gap.distance <= limit) deepest = gap;
    return true;
  });
  if (!deepest) return std::nullopt;
  return hitOf({deepest->point, deepest->normal, -deepest->distance});
}

}  // namespace tercet::detail
