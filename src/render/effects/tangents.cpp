#include "render/effects/tangents.h"

#include <cmath>

namespace tercet::detail {

bool lacksTangents(const MeshData& part) {
  return part.tangents.empty() && !part.uv0.empty() && part.topology == Topology::Triangles;
}

void addTangents(MeshData& part) {
  struct Sums {
    Vec3 alongU{0}, againstV{0}, normal{0};
  };
  std::vector<Sums> sums(part.positions.size());
  const auto corner = [&](std::size_t i) -> std::size_t { return part.indices.empty() ? i : part.indices[i]; };
  for (std::size_t first = 0; first + 2 < part.indexCount(); first += 3) {
    const std::size_t a = corner(first), b = corner(first + 1), c = corner(first + 2);
    const Vec3 toB = part.positions[b] - part.positions[a], toC = part.positions[c] - part.positions[a];
    const Vec2 uvB = part.uv0[b] - part.uv0[a], uvC = part.uv0[c] - part.uv0[a];
    const float winding = glm::sign(uvB.x * uvC.y - uvC.x * uvB.y);
    for (const std::size_t vertex : {a, b, c}) {
      sums[vertex].alongU += (toB * uvC.y - toC * uvB.y) * winding;
      sums[vertex].againstV += (toB * uvC.x - toC * uvB.x) * winding;
      sums[vertex].normal += glm::cross(toB, toC);
    }
  }

  part.tangents.resize(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const Vec3 normal = glm::normalize(part.normals.empty() ? sums[i].normal : part.normals[i]);
    const Vec3 tangent = glm::normalize(sums[i].alongU - normal * glm::dot(normal, sums[i].alongU));
    const float side = glm::dot(glm::cross(normal, tangent), sums[i].againstV) < 0 ? -1.0f : 1.0f;
    part.tangents[i] = std::isfinite(glm::dot(tangent, tangent)) ? Vec4(tangent, side) : Vec4(0);
  }
}

}  // namespace tercet::detail
