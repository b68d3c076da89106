#pragma once

#include <tercet/physics/shape.h>

#include "core/float4.h"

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

  // Its bounds about its position, which do not change as it slides.
  struct Extent {
    Vec3 middle{0}, half{std::numeric_limits<float>::quiet_NaN()};

    void place(Float4 position, Aabb& bounds) const {
      // A NaN fails this too. The limit leaves room to square a distance.
      constexpr float kFarthest = 1e18f;
      const Float4 center = position.xyz() + Float4::load(&middle).xyz();
      const Float4 reach = Float4::load(&middle.z).swizzle<1, 2, 3, 3>();
      if (lanesAtMost(center.abs() + reach, Float4(kFarthest)) != 15) return static_cast<void>(bounds = {});
      const Float4 low = center - reach, high = center + reach;
      low.store(&bounds.min);
      (low.splat<2>().x() | high.swizzle<0, 0, 1, 2>().yzw()).store(&bounds.min.z);
    }
  };
  Extent extent() const;

  // Empty if there is no shape, if the pose is not finite, or for a surface that is scaled to nothing.
  Aabb bounds() const {
    Aabb box;
    extent().place({pose.position, 0}, box);
    return box;
  }
};

// Where a moving or still shape meets another.
struct ShapeHit {
  Vec3 point{0};   // on the other
  Vec3 normal{0};  // out of the other
  float distance = 0;
};

}  // namespace tercet::detail
