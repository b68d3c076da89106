#pragma once

#include <tercet/assets/material.h>
#include <tercet/core/render_state.h>
#include <tercet/core/vertex_layout.h>

#include <cstdint>
#include <vector>

namespace tercet {

// One part of a mesh, as plain arrays. Each vertex array is empty or as long as `positions`.
struct MeshData {
  std::vector<Vec3> positions{};
  std::vector<Vec3> normals{};   // without them triangles are shaded flat, and lines and points are not lit
  std::vector<Vec4> tangents{};  // w is the sign of the bitangent
  std::vector<Vec2> uv0{};
  std::vector<Vec2> uv1{};
  std::vector<Color> colors{};
  std::vector<std::uint32_t> indices{};  // without them vertices are used in order; front faces are anticlockwise
  Topology topology = Topology::Triangles;
  MaterialPtr material{};  // plain white when null

  VertexLayout layout() const;
  std::size_t indexCount() const { return indices.empty() ? positions.size() : indices.size(); }
  std::size_t triangleCount() const { return topology == Topology::Triangles ? indexCount() / 3 : 0; }
};

}  // namespace tercet
