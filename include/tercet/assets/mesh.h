#pragma once

#include <tercet/assets/mesh_data.h>
#include <tercet/core/bounds.h>

#include <memory>
#include <span>
#include <string>

namespace tercet {

class MeshModel;

// What every kind of mesh tells the renderer. Meshes never change, and only the MeshManager makes them.
class BaseMesh {
 public:
  BaseMesh(const BaseMesh&) = delete;
  BaseMesh& operator=(const BaseMesh&) = delete;
  virtual ~BaseMesh() = default;

  // The model that this mesh belongs to. Holding a mesh keeps its model alive.
  const MeshModel& model() const { return model_; }

  // One for each material.
  std::span<const MeshData> parts() const { return parts_; }

  // The attributes that any part has.
  VertexLayout layout() const;

  // Given to whichever effect draws this mesh. They win over a material's.
  const ShaderVariables& variables() const { return variables_; }

  const Aabb& bounds() const { return bounds_; }

  // The distance from the mesh's origin to its farthest vertex.
  float radius() const { return radius_; }

  std::size_t vertexCount() const;
  std::size_t triangleCount() const;

 private:
  friend class AnimatedMesh;
  friend class StaticMesh;
  BaseMesh(const MeshModel& model, std::vector<MeshData> parts, ShaderVariables variables);

  // It shares the parts of `other`, which has the same model.
  explicit BaseMesh(const BaseMesh* other);

  const MeshModel& model_;
  std::vector<MeshData> ownParts_;
  std::span<const MeshData> parts_;
  ShaderVariables variables_;
  Aabb bounds_;
  float radius_ = 0;
};

// A mesh whose vertices move only as a whole.
class StaticMesh final : public BaseMesh {
 private:
  friend class MeshModel;
  StaticMesh(const MeshModel& model, std::vector<MeshData> parts, ShaderVariables variables)
      : BaseMesh(model, std::move(parts), std::move(variables)) {}
};

using MeshPtr = std::shared_ptr<const BaseMesh>;

}  // namespace tercet
