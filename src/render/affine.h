#pragma once

#include <cmath>

#include "core/float4.h"

namespace tercet::detail {

// The top three rows of a transform's matrix: what the device holds for one instance.
struct Affine {
  Float4 rows[3];

  static Affine identity() { return {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}; }

  // The quaternion `q` may have any length; zero is no rotation. The w of `p` is ignored.
  static Affine fromPose(Float4 p, Float4 q) {
    const Float4 d = (q + q) / (q * q + Float4(1e-30f)).sum();
    const Float4 x = q.swizzle<1, 0, 0, 0>() * d.swizzle<1, 1, 2, 0>() * Float4(-1, 1, 1, 0) +
                     q.swizzle<2, 3, 3, 0>() * d.swizzle<2, 2, 1, 0>() * Float4(-1, -1, 1, 0);
    const Float4 y = q.swizzle<0, 0, 1, 0>() * d.swizzle<1, 0, 2, 0>() * Float4(1, -1, 1, 0) +
                     q.swizzle<3, 2, 3, 0>() * d.swizzle<2, 2, 0, 0>() * Float4(1, -1, -1, 0);
    const Float4 z = q.swizzle<0, 1, 0, 0>() * d.swizzle<2, 2, 0, 0>() * Float4(1, 1, -1, 0) +
                     q.swizzle<3, 3, 1, 0>() * d.swizzle<1, 0, 1, 0>() * Float4(-1, 1, -1, 0);
    return {{x + (Float4(1, 0, 0, 0) + p.splat<0>().w()), y + (Float4(0, 1, 0, 0) + p.splat<1>().w()),
             z + (Float4(0, 0, 1, 0) + p.splat<2>().w())}};
  }

  bool isIdentity() const {
    const Affine unit = identity();
    return (lanesDiffering(rows[0], unit.rows[0]) | lanesDiffering(rows[1], unit.rows[1]) |
            lanesDiffering(rows[2], unit.rows[2])) == 0;
  }

  // Returns whether the factors mirror.
  bool scale(Vec3 factors) {
    for (Float4& row : rows) row = row * Float4(factors, 1);
    return ((factors.x < 0) != (factors.y < 0)) != (factors.z < 0);
  }

  Vec3 origin() const { return {rows[0].get<3>(), rows[1].get<3>(), rows[2].get<3>()}; }

  // The length of its longest axis.
  float largestScale() const {
    return std::sqrt((rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]).xyz().largest().get<0>());
  }

  Vec3 point(Vec3 p) const { return times(Float4(p, 1)); }
  Vec3 direction(Vec3 d) const { return times(Float4(d, 0)); }

  Aabb box(const Aabb& local) const {
    const Affine magnitudes{{rows[0].abs(), rows[1].abs(), rows[2].abs()}};
    return Aabb::around(point(local.center()), magnitudes.direction(local.size() * 0.5f));
  }

  // The same planes, seen from the space that this transforms from. It needs no inverse, so any scale will do.
  Frustum pullBack(Frustum frustum) const {
    for (Plane& plane : frustum.planes) {
      const Float4 local = weighRows(Float4(plane.normal, plane.offset));
      plane = {local.vec3(), local.get<3>()};
    }
    return frustum;
  }

  friend Affine operator*(const Affine& outer, const Affine& inner) {
    return {{inner.weighRows(outer.rows[0]), inner.weighRows(outer.rows[1]), inner.weighRows(outer.rows[2])}};
  }

  // A column vector on the right, and a row vector on the left.
  Vec3 times(Float4 v) const {
    return {(rows[0] * v).sum().get<0>(), (rows[1] * v).sum().get<0>(), (rows[2] * v).sum().get<0>()};
  }
  Float4 weighRows(Float4 v) const {
    return (rows[0] * v.splat<0>() + rows[1] * v.splat<1>()) + (rows[2] * v.splat<2>() + v.w());
  }
};

}  // namespace tercet::detail
