#pragma once

#include <tercet/core/bounds.h>

namespace tercet::detail {

// The top three rows of a transform's matrix: what the device holds for one instance.
struct Affine {
  Vec4 rows[3];

  static constexpr Affine identity() { return {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}; }

  // `q` need not have a length of 1.
  static Affine fromPose(Vec3 p, Quat q) {
    const float s = 2 / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    const float x = q.x * s, y = q.y * s, z = q.z * s;
    return {{{1 - (y * q.y + z * q.z), x * q.y - z * q.w, x * q.z + y * q.w, p.x},
             {x * q.y + z * q.w, 1 - (x * q.x + z * q.z), y * q.z - x * q.w, p.y},
             {x * q.z - y * q.w, y * q.z + x * q.w, 1 - (x * q.x + y * q.y), p.z}}};
  }

  void scale(Vec3 factors) {
    for (Vec4& row : rows) row *= Vec4(factors, 1);
  }

  Vec3 point(Vec3 p) const { return Vec4(p, 1) * glm::mat3x4(rows[0], rows[1], rows[2]); }
  Vec3 direction(Vec3 d) const { return Vec4(d, 0) * glm::mat3x4(rows[0], rows[1], rows[2]); }

  Aabb box(const Aabb& local) const {
    const Affine magnitudes{{glm::abs(rows[0]), glm::abs(rows[1]), glm::abs(rows[2])}};
    return Aabb::around(point(local.center()), magnitudes.direction(local.size() * 0.5f));
  }

  // The same planes, seen from the space that this transforms from. It needs no inverse, so any scale will do.
  Frustum pullBack(Frustum frustum) const {
    for (Plane& plane : frustum.planes) {
      const Vec4 local = rows[0] * plane.normal.x + rows[1] * plane.normal.y + rows[2] * plane.normal.z;
      plane = {Vec3(local), local.w + plane.offset};
    }
    return frustum;
  }

  bool operator==(const Affine&) const = default;

  friend Affine operator*(const Affine& outer, const Affine& inner) {
    Affine product;
    for (int i = 0; i < 3; ++i) {
      const Vec4 row = outer.rows[i];
      product.rows[i] = inner.rows[0] * row.x + inner.rows[1] * row.y + inner.rows[2] * row.z + Vec4(0, 0, 0, row.w);
    }
    return product;
  }
};

}  // namespace tercet::detail
