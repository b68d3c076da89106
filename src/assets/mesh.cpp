#include <tercet/assets/mesh.h>

#include <algorithm>
#include <cmath>

namespace tercet {

VertexLayout MeshData::layout() const {
  VertexLayout result;
  result.add(VertexAttribute::Position);
  if (!normals.empty()) result.add(VertexAttribute::Normal);
  if (!tangents.empty()) result.add(VertexAttribute::Tangent);
  if (!uv0.empty()) result.add(VertexAttribute::Uv0);
  if (!uv1.empty()) result.add(VertexAttribute::Uv1);
  if (!colors.empty()) result.add(VertexAttribute::Color);
  return result;
}

BaseMesh::BaseMesh(const MeshModel& model, std::vector<MeshData> parts, ShaderVariables variables)
    : model_(model), ownParts_(std::move(parts)), parts_(ownParts_), variables_(std::move(variables)) {
  Aabb box;  // a member could not stay in registers
  float farthest = 0;
  for (const MeshData& part : parts_) {
    for (const Vec3& position : part.positions) {
      box.add(position);
      farthest = std::max(farthest, glm::dot(position, position));
    }
  }
  bounds_ = box;
  radius_ = std::sqrt(farthest);
}

BaseMesh::BaseMesh(const BaseMesh* other)
    : model_(other->model_),
      parts_(other->parts_),
      variables_(other->variables_),
      bounds_(other->bounds_),
      radius_(other->radius_) {}

VertexLayout BaseMesh::layout() const {
  VertexLayout result;
  for (const MeshData& part : parts_) result.bits |= part.layout().bits;
  return result;
}

std::size_t BaseMesh::vertexCount() const {
  std::size_t count = 0;
  for (const MeshData& part : parts_) count += part.positions.size();
  return count;
}

std::size_t BaseMesh::triangleCount() const {
  std::size_t count = 0;
  for (const MeshData& part : parts_) count += part.triangleCount();
  return count;
}

}  // namespace tercet
