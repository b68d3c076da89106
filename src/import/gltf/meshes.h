#pragma once

#include <tercet/core/bounds.h>

#include <map>
#include <utility>

#include "import/gltf/materials.h"
#include "import/gltf/primitive.h"

namespace tercet::detail {

// Converts each mesh when a node first asks for it.
class GltfMeshes {
 public:
  GltfMeshes(const GltfDocument& document, GltfAccessors& accessors, GltfMaterials& materials, Warnings& warnings)
      : document_(document), accessors_(accessors), materials_(materials), warnings_(warnings) {}

  // Its index among those converted, or -1 if it has nothing to draw. Joint weights are read only if `skinned`.
  int get(int mesh, bool skinned);

  // These take an index that get() gave.
  const Aabb& bounds(int index) const { return item(bounds_, index); }
  std::size_t morphTargetCount(int index) const { return item(meshes_, index).front().morphTargets.size(); }

  std::vector<std::vector<MeshData>> take() { return std::move(meshes_); }

 private:
  std::vector<MeshData> readParts(int mesh, bool skinned);
  std::vector<std::string> targetNames(int mesh);
  void noteMissingUvs(const GltfPrimitive& primitive, const MeshData& part);

  const GltfDocument& document_;
  GltfAccessors& accessors_;
  GltfMaterials& materials_;
  Warnings& warnings_;
  std::map<std::pair<int, bool>, int> indices_;
  std::vector<std::vector<MeshData>> meshes_;
  std::vector<Aabb> bounds_;
  Budget targets_{kMorphTargetLimit};
};

}  // namespace tercet::detail
