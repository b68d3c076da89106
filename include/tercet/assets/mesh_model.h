#pragma once

#include <tercet/assets/mesh.h>

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace tercet {

struct ModelNode {
  std::string name{};
  int parent = -1;  // an earlier node, or -1
  int mesh = -1;    // for MeshModel::mesh(), or -1
  Transform transform{};
};

struct AnimationInfo {
  std::string name{};
  float duration = 0;
};

namespace detail {
struct AssetSources;
struct ModelData;
struct ModelSource;
}  // namespace detail

// All that one file holds, shared by every object made from it: meshes, their materials and a tree of named nodes.
class MeshModel : public std::enable_shared_from_this<MeshModel> {
 public:
  const std::string& name() const { return name_; }
  std::span<const ModelNode> nodes() const { return nodes_; }
  std::span<const AnimationInfo> animations() const { return animations_; }

  int meshCount() const { return static_cast<int>(meshes_.size()); }
  MeshPtr mesh(int index) const;

  // The whole model as one mesh, with each node's transform applied.
  MeshPtr merged() const;

  // These cover every node as it is placed, so a mesh on two nodes counts twice.
  Aabb bounds() const;
  std::size_t vertexCount() const;
  std::size_t triangleCount() const;

 private:
  friend class MeshManager;
  friend struct detail::AssetSources;
  MeshModel(std::string name, detail::ModelData data, const ShaderVariables& variables, detail::ModelSource source);

  void forEachPlaced(const std::function<void(const BaseMesh&, const Mat4&)>& visit) const;

  std::string name_;
  std::shared_ptr<const detail::ModelSource> source_;
  std::vector<ModelNode> nodes_;
  std::vector<AnimationInfo> animations_;
  std::vector<std::unique_ptr<StaticMesh>> meshes_;
  mutable std::unique_ptr<StaticMesh> merged_;
  mutable std::once_flag mergeOnce_;
};

using ModelPtr = std::shared_ptr<const MeshModel>;

}  // namespace tercet
