#pragma once

#include <tercet/physics/shape.h>

#include <map>
#include <tuple>

namespace tercet::detail::bullet {

// No half of a shape is thinner than this, whatever its scale. Metres.
inline constexpr float kThinnest = 0.001f;

// How far inside a polyhedron its core lies. Two shapes at rest then have cores that are apart, and the distance
// between those is far quicker and steadier to find than a depth.
inline float coreMargin(float innerRadius) { return std::min(0.01f, 0.2f * innerRadius); }

// A solid's volume, and its inertia about its centre for a mass of 1.
struct Bulk {
  float volume = 0;
  Mat3 inertia{0};
};

// A convex polyhedron at one scale, with its origin moved to its centre of mass.
struct Hull {
  struct Face {
    Vec3 normal;
    float offset;
    std::vector<Vec3> corners;  // anticlockwise from outside
  };

  Hull(Shape source, Vec3 scale);

  Shape shape;  // keeps the points, by whose address it is found
  std::vector<Vec3> corners, core;
  std::vector<Face> faces;
  Vec3 center{0};  // in the scaled shape's space
  float margin = 0, innerRadius = 0;
  Bulk bulk;
};

// Colliders with the same points and scale share one Hull.
class HullCache {
 public:
  std::shared_ptr<const Hull> hull(const Shape& shape, Vec3 scale);

 private:
  std::map<std::tuple<std::uintptr_t, float, float, float>, std::shared_ptr<const Hull>> hulls_;
  std::size_t sweepAt_ = 0;
};

}  // namespace tercet::detail::bullet
