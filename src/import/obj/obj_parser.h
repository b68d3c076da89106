#pragma once

#include <tercet/assets/mesh_model.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/import_limits.h"

namespace tercet::detail {

// What an OBJ file says, with every index checked and counted from 0.
struct ObjFile {
  struct Corner {
    int position = 0, uv = -1, normal = -1;
  };

  // A face, a line through several points, or some points.
  struct Element {
    Topology topology = Topology::Triangles;
    int line = 0;
    std::uint32_t firstCorner = 0, cornerCount = 0;
    int node = 0;
    int material = -1;
    std::uint32_t smoothingGroup = 0;  // 0 for none
  };

  struct Name {
    std::string text{};
    int line = 0;  // where it is first used
  };

  std::vector<Vec3> positions, normals;
  std::vector<Vec2> uvs;
  std::vector<Vec3> colors;  // as written, for the first so many positions; negative for one that has none
  std::vector<Corner> corners;
  std::vector<Element> elements;
  std::vector<ModelNode> nodes;  // objects, and groups below them; with no meshes yet
  std::vector<Name> materials, libraries;
  bool freeForm = false;  // it also has curves or surfaces, which are not kept
};

// Throws a Refusal. What lies in no object or group goes in a node called `modelName`.
ObjFile parseObj(std::string_view text, const std::string& modelName, Warnings& warnings);

}  // namespace tercet::detail
