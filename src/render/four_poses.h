// The arithmetic of four poses at once, each in its own lane.
#pragma once

#include "render/affine.h"

namespace tercet::detail {

// Four vectors or quaternions.
struct Quartet {
  Float4 x, y, z, w;

  // `at` is given each lane, and returns the address of its four floats.
  template <class At>
  static Quartet gather(const At& at) {
    Quartet four{Float4::load(at(0)), Float4::load(at(1)), Float4::load(at(2)), Float4::load(at(3))};
    transpose(four.x, four.y, four.z, four.w);
    return four;
  }
};

// The quaternion that is `after` times the conjugate of `before`.
inline Quartet turnBetween(const Quartet& before, const Quartet& after) {
  const Quartet &a = after, &b = before;
  return {(a.x * b.w - a.w * b.x) + (a.z * b.y - a.y * b.z), (a.y * b.w - a.w * b.y) + (a.x * b.z - a.z * b.x),
          (a.z * b.w - a.w * b.z) + (a.y * b.x - a.x * b.y), (a.w * b.w + a.x * b.x) + (a.y * b.y + a.z * b.z)};
}

// The quaternion (x, y, z, 1) times `q`.
inline Quartet turned(const Quartet& q, Float4 x, Float4 y, Float4 z) {
  return {(q.x + x * q.w) + (y * q.z - z * q.y), (q.y + y * q.w) + (z * q.x - x * q.z),
          (q.z + z * q.w) + (x * q.y - y * q.x), (q.w - x * q.x) - (y * q.y + z * q.z)};
}

// As Affine::fromPose() does.
inline void writeMatrices(const Quartet& p, const Quartet& q, Affine* matrices) {
  const Float4 one(1), scale = Float4(2) / ((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w) + Float4(4e-30f));
  const Float4 x = q.x * scale, y = q.y * scale, z = q.z * scale;
  const Float4 xx = q.x * x, yy = q.y * y, zz = q.z * z, xy = q.x * y, xz = q.x * z, yz = q.y * z;
  const Float4 wx = q.w * x, wy = q.w * y, wz = q.w * z;
  const auto writeRow = [matrices](int row, Float4 a, Float4 b, Float4 c, Float4 d) {
    transpose(a, b, c, d);
    matrices[0].rows[row] = a;
    matrices[1].rows[row] = b;
    matrices[2].rows[row] = c;
    matrices[3].rows[row] = d;
  };
  writeRow(0, one - (yy + zz), xy - wz, xz + wy, p.x);
  writeRow(1, xy + wz, one - (xx + zz), yz - wx, p.y);
  writeRow(2, xz - wy, yz + wx, one - (xx + yy), p.z);
}

}  // namespace tercet::detail
