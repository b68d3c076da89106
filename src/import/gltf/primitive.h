#pragma once

#include <tercet/assets/mesh_data.h>

#include <optional>
#include <string>

#include "import/gltf/accessors.h"

namespace tercet::detail {

// One primitive of a mesh.
class GltfPrimitive {
 public:
  using Attributes = std::map<std::string, int>;

  GltfPrimitive(const tinygltf::Model& model, int mesh, std::size_t index, GltfAccessors& accessors)
      : source_(item(model.meshes, mesh).primitives[index]), mesh_(mesh), index_(index), accessors_(accessors) {}

  const tinygltf::Primitive& source() const { return source_; }
  GltfAccessors& accessors() const { return accessors_; }
  std::string name() const { return fmt::format("meshes[{}].primitives[{}]", mesh_, index_); }

  // Known without reading any data. Indices are counted after strips, fans and loops have become lists.
  std::size_t vertexCount() const;
  std::size_t indexCount() const;

  // The accessor for `key` in the primitive's attributes or in one of its morph targets, or -1. It has vertexCount()
  // elements.
  int find(const Attributes& attributes, const std::string& key) const;

  // Empty when absent.
  template <class T>
  std::vector<T> read(const Attributes& attributes, const std::string& key) const {
    const int accessor = find(attributes, key);
    return accessor < 0 ? std::vector<T>() : accessors_.read<T>(accessor, key);
  }

  // The stored vertices and their indices, without a material; nothing when there is nothing to draw.
  std::optional<MeshData> readGeometry(Warnings& warnings) const;

 private:
  std::size_t storedIndexCount() const;
  std::vector<Vec4> readColors() const;
  std::vector<std::uint32_t> readIndices(Warnings& warnings) const;

  const tinygltf::Primitive& source_;
  int mesh_;
  std::size_t index_;
  GltfAccessors& accessors_;
};

}  // namespace tercet::detail
