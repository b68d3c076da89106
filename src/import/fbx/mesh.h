// A Geometry as indexed triangles, in one part for each material.
#pragma once

#include <tercet/assets/mesh_data.h>

#include "import/fbx/polygons.h"
#include "import/polygon_cutter.h"

namespace tercet::detail::fbx {

struct BuiltPart {
  MeshData data{};                       // still without its material
  std::size_t slot = 0;                  // among the node's materials
  std::vector<std::uint32_t> corners{};  // one from which each vertex was made
};

struct BuiltMesh {
  glm::dmat4 toEngine{1};
  Polygons polygons{};
  std::vector<Vec3> cornerNormals{};
  std::vector<std::string_view> uvSets{};  // the names of all of them
  std::vector<BuiltPart> parts{};          // none is empty
};

// `slots` gives for each of the node's materials the first that is the same one.
BuiltMesh buildMesh(const Object& geometry, const glm::dmat4& toEngine, std::span<const std::uint32_t> slots,
                    PolygonCutter& cutter, Document& document);

// Numbers the corners so that those with the same point and normal have the same number.
std::vector<std::uint32_t> normalGroups(const BuiltMesh& mesh);

// What a transform does to normals, but for their length. It is defined for one that flattens too.
glm::dmat3 normalTransform(const glm::dmat4& transform);

}  // namespace tercet::detail::fbx
