#pragma once

#include <tercet/core/math.h>

#include <vector>

#include "import/gltf/document.h"

namespace tercet::detail {

// The first three have an entry for every node of the file, since a skin may use joints outside the scene.
struct GltfHierarchy {
  std::vector<int> parents;  // -1 for a root
  std::vector<Transform> locals;
  std::vector<Mat4> worlds;
  std::vector<int> shown;  // the nodes of the chosen scene, depth first
};

// Refuses nodes that do not form trees, and transforms that are not finite.
GltfHierarchy readHierarchy(const tinygltf::Model& model, Warnings& warnings);

}  // namespace tercet::detail
