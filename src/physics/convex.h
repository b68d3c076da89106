// Distance, depth and time of impact between convex shapes, by GJK and EPA. It works in doubles on the true shapes,
// where Bullet's versions round every corner by a margin and stop within a millimetre or so.
#pragma once

#include <optional>

#include "physics/placed_shape.h"
#include "physics/shape_data.h"

namespace tercet::detail {

using DVec3 = glm::dvec3;
using DMat3 = glm::dmat3;

// A polytope, its core, and all that is within `radius` of it. A sphere's core is a point, and a capsule's a line.
struct Convex {
  DVec3 origin{0};
  DMat3 axes{0};
  std::span<const Vec3> points{};  // in those axes; with none, the cube from -1 to 1
  double radius = 0;

  // With a surface, this gives only its axes, for triangles to be put in `points`.
  static Convex of(const PlacedShape& placed);

  // The point of the core that lies farthest along `direction`.
  DVec3 support(const DVec3& direction) const;
  Aabb bounds() const;
};

struct Gap {
  DVec3 point{0};   // on b
  DVec3 normal{0};  // out of b; zero when `distance` is not known
  double distance = 0;
};

// Shapes nearer than this are touching. Metres.
inline constexpr double kTouching = 1e-6;

// If the cores overlap, it says only that the distance is at most 0. It may stop once it is sure to exceed `limit`.
Gap gapBetween(const Convex& a, const Convex& b, double limit);

// The same, with the depth of any overlap as a negative distance.
Gap signedGapBetween(const Convex& a, const Convex& b, double limit);

// How far `a` slides along `direction` before it touches `b`. If it starts by touching, `direction` must lead further
// in.
std::optional<Gap> impactOf(Convex a, const DVec3& direction, double maxDistance, const Convex& b);

// The least move of `a`, as an outward normal of `b` and a negative distance, that parts two overlapping cores.
Gap coreOverlap(const Convex& a, const Convex& b);

}  // namespace tercet::detail
