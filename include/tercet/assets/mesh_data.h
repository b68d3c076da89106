#pragma once

#include <tercet/assets/material.h>
#include <tercet/core/render_state.h>
#include <tercet/core/vertex_layout.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tercet {

// A joint's share in moving a vertex.
struct JointWeight {
  std::uint32_t joint = 0;  // an index into Skin::joints
  float weight = 0;
};

// Added to a part's vertices, times a weight. Each array is empty or as long as the part's `positions`.
struct MorphTarget {
  std::string name{};
  std::vector<Vec3> positions{};
  std::vector<Vec3> normals{};
  std::vector<Vec3> tangents{};
};

// Fewer triangles over the same vertices.
struct DetailLevel {
  std::vector<std::uint32_t> indices{};
  float error = 0;  // how far its surface may lie from the full one, in the units of the positions
};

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

  std::vector<JointWeight> jointWeights{};  // equally many for each vertex, heaviest first, summing to 1
  std::vector<float> dualQuaternion{};      // from 0 for linear skinning to 1 for dual quaternions; empty is all 0
  std::vector<MorphTarget> morphTargets{};  // every part of a mesh has equally many
  std::vector<DetailLevel> detailLevels{};  // of triangles, with rising error

  std::size_t jointsPerVertex() const { return positions.empty() ? 0 : jointWeights.size() / positions.size(); }
  VertexLayout layout() const;
  std::size_t indexCount() const { return indices.empty() ? positions.size() : indices.size(); }
  std::size_t triangleCount() const { return topology == Topology::Triangles ? indexCount() / 3 : 0; }
};

}  // namespace tercet
