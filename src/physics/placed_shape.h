#pragma once

#include <tercet/physics/shape.h>

namespace tercet::detail {

// A shape and where it is in the world. The scale may be uneven or negative.
struct PlacedShape {
  Shape shape{};
  Transform pose{};

  bool isSurface() const { return shape.kind() >= Shape::Kind::TriangleMesh; }

  // Where the shape's own origin is.
  Vec3 center() const { return pose.position + pose.rotation * (pose.scale * shape.center()); }

  // Half the scaled size. A sphere takes the largest scale; a capsule's radius takes the larger of X and Z, and it is
  // never shorter than it is wide.
  Vec3 halfSize() const;

  // Empty if there is no shape, if the pose is not finite, or for a surface that is scaled to nothing.
  Aabb bounds() const;
};

// Where a moving or still shape meets another.
struct ShapeHit {
  Vec3 point{0};   // on the other
  Vec3 normal{0};  // out of the other
  float distance = 0;
};

}  // namespace tercet::detail
