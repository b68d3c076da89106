#pragma once

#include <tercet/assets/mesh_data.h>

#include "import/optimize/triangle_tree.h"

namespace tercet::detail {

// Measures how far a simplified surface is from the full one. The simplifier's own figure will not do: it is an
// average over planes, and is blind to lost pieces, to texture coordinates, and to how a surface will bend.
class LevelErrorGauge {
 public:
  explicit LevelErrorGauge(const MeshData& part) : part_(part), full_(part.positions, part.indices) {}

  // In the units of the positions.
  float measure(std::span<const std::uint32_t> indices) const;

 private:
  float fromFullSurface(const TriangleTree& level, float atLeast) const;
  float fromLevel(const TriangleTree& level, float atLeast) const;

  const MeshData& part_;
  TriangleTree full_;
};

}  // namespace tercet::detail
