#include "assets/shapes.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {
namespace {

struct SurfacePoint {
  Vec3 position, normal;
  Vec2 uv;
};

// Adds a sheet of quads. Seen from the front, `point`'s first coordinate runs rightwards and its second downwards.
template <class Point>
void addSheet(MeshData& mesh, std::uint32_t columns, std::uint32_t rows, const Point& point) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const SurfacePoint made = point(Vec2(column, row) / Vec2(columns, rows));
      mesh.positions.push_back(made.position);
      mesh.normals.push_back(made.normal);
      mesh.uv0.push_back(made.uv);
    }
  }
  const auto addTriangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::vector<Vec3>& at = mesh.positions;
    const bool pinched = at[a] == at[b] || at[b] == at[c] || at[c] == at[a];  // as at a pole
    if (!pinched) mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (std::uint32_t quad = 0; quad < rows * columns; ++quad) {
    const std::uint32_t top = first + quad + quad / columns, bottom = top + columns + 1;
    addTriangle(top, bottom, bottom + 1);
    addTriangle(top, bottom + 1, top + 1);
  }
}

void addFace(MeshData& mesh, Vec3 size, Vec3 normal, Vec3 up) {
  const Vec3 right = glm::cross(up, normal);
  addSheet(mesh, 1, 1, [&](Vec2 uv) {
    return SurfacePoint{(normal * 0.5f + right * (uv.x - 0.5f) + up * (0.5f - uv.y)) * size, normal, uv};
  });
}

// Outwards in the ground plane. The seam is at -Z, and both of its sides get the same value.
Vec3 around(float turn) {
  const float angle = turn < 1 ? 2 * kPi * turn : 0;
  return {-std::sin(angle), 0, -std::cos(angle)};
}

}  // namespace

MeshData makeBox(Vec3 size) {
  MeshData mesh;
  for (const Vec3 side : {kRight, -kRight, kForward, -kForward}) addFace(mesh, size, side, kUp);
  for (const Vec3 end : {kUp, -kUp}) addFace(mesh, size, end, kForward);
  return mesh;
}

MeshData makePlane(Vec2 size) {
  MeshData mesh;
  addFace(mesh, {size.x, 0, size.y}, kUp, kForward);
  return mesh;
}

MeshData makeSphere(float radius, std::uint32_t segments) {
  MeshData mesh;
  addSheet(mesh, segments, (segments + 1) / 2, [&](Vec2 uv) {
    const Vec3 normal = around(uv.x) * (uv.y < 1 ? std::sin(kPi * uv.y) : 0) + kUp * std::cos(kPi * uv.y);
    return SurfacePoint{normal * radius, normal, uv};
  });
  return mesh;
}

MeshData makeCylinder(float radius, float height, std::uint32_t segments) {
  MeshData mesh;
  addSheet(mesh, segments, 1, [&](Vec2 uv) {
    return SurfacePoint{around(uv.x) * radius + kUp * (height * (0.5f - uv.y)), around(uv.x), uv};
  });
  for (const Vec3 end : {kUp, -kUp}) {
    addSheet(mesh, segments, 1, [&](Vec2 uv) {
      const Vec3 out = around(uv.x) * (end == kUp ? uv.y : 1 - uv.y);
      return SurfacePoint{out * radius + end * (height / 2), end, Vec2(out.x, out.z) * 0.5f + 0.5f};
    });
  }
  return mesh;
}

MeshData makeCapsule(float radius, float height, std::uint32_t segments) {
  const float straight = std::max(height / 2 - radius, 0.0f), top = straight + radius;
  const std::uint32_t rings = (segments + 3) / 4;  // of each cap; one more row joins the two
  MeshData mesh;
  addSheet(mesh, segments, 2 * rings + 1, [&](Vec2 uv) {
    const float row = std::round(uv.y * static_cast<float>(2 * rings + 1));
    const bool upper = row <= static_cast<float>(rings);
    const float angle = kPi / 2 * (upper ? row : row - 1) / static_cast<float>(rings);
    const Vec3 normal = around(uv.x) * (uv.y < 1 ? std::sin(angle) : 0) + kUp * std::cos(angle);
    const Vec3 position = normal * radius + kUp * (upper ? straight : -straight);
    return SurfacePoint{position, normal, {uv.x, top > 0 ? 0.5f - position.y / (2 * top) : 0}};
  });
  return mesh;
}

}  // namespace tercet::detail
