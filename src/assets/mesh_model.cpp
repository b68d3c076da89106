#include <fmt/core.h>
#include <tercet/assets/mesh_model.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "assets/asset_sources.h"

namespace tercet {
namespace {

Vec3 unitOrZero(Vec3 v) { return glm::dot(v, v) > 0 ? glm::normalize(v) : v; }

// Appends `part`, moved by `matrix`, to a part of the same layout and topology.
void append(MeshData& whole, const MeshData& part, const Mat4& matrix) {
  const Mat3 axes(matrix);
  const float handedness = glm::determinant(axes) < 0 ? -1.0f : 1.0f;
  const Mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
  const auto firstVertex = static_cast<std::uint32_t>(whole.positions.size());
  const std::size_t firstIndex = whole.indices.size();

  for (const Vec3& position : part.positions) whole.positions.emplace_back(matrix * Vec4(position, 1));
  for (const Vec3& normal : part.normals) whole.normals.push_back(unitOrZero(cofactors * normal) * handedness);
  for (const Vec4& tangent : part.tangents) {
    whole.tangents.emplace_back(unitOrZero(axes * Vec3(tangent)), tangent.w * handedness);
  }
  whole.uv0.insert(whole.uv0.end(), part.uv0.begin(), part.uv0.end());
  whole.uv1.insert(whole.uv1.end(), part.uv1.begin(), part.uv1.end());
  whole.colors.insert(whole.colors.end(), part.colors.begin(), part.colors.end());
  for (std::uint32_t i = 0; i < part.indexCount(); ++i) {
    whole.indices.push_back(firstVertex + (part.indices.empty() ? i : part.indices[i]));
  }
  if (handedness < 0 && part.topology == Topology::Triangles) {
    for (std::size_t i = firstIndex; i < whole.indices.size(); i += 3)
      std::swap(whole.indices[i], whole.indices[i + 1]);
  }
}

}  // namespace

MeshModel::MeshModel(std::string name, detail::ModelData data, const ShaderVariables& variables,
                     detail::ModelSource source)
    : name_(std::move(name)),
      nodes_(std::move(data.nodes)),
      skins_(std::move(data.skins)),
      animations_(std::move(data.animations)),
      lights_(std::move(data.lights)),
      cameras_(std::move(data.cameras)) {
  source.nodeExtras = std::move(data.nodeExtras);
  source.sceneExtras = std::move(data.sceneExtras);
  source.linkedFiles = std::move(data.linkedFiles);
  source_ = std::make_shared<const detail::ModelSource>(std::move(source));
  for (std::vector<MeshData>& parts : data.meshes)
    meshes_.emplace_back(new StaticMesh(*this, std::move(parts), variables));
}

MeshPtr MeshModel::mesh(int index) const {
  if (index < 0 || index >= meshCount())
    fail(fmt::format("{} has {} meshes; there is no mesh {}", name_, meshCount(), index));
  return {shared_from_this(), meshes_[static_cast<std::size_t>(index)].get()};
}

MeshPtr MeshModel::merged() const {
  if (nodes_.size() == 1 && nodes_[0].mesh >= 0 && nodes_[0].transform.matrix() == Mat4(1)) return mesh(nodes_[0].mesh);
  std::call_once(mergeOnce_, [this] {
    std::vector<MeshData> parts;
    std::map<std::tuple<const Material*, std::uint32_t, Topology>, std::size_t> partFor;
    forEachPlaced([&](const BaseMesh& placed, const Mat4& matrix) {
      for (const MeshData& part : placed.parts()) {
        const auto [entry, added] =
            partFor.try_emplace({part.material.get(), part.layout().bits, part.topology}, parts.size());
        if (added) parts.push_back({.topology = part.topology, .material = part.material});
        append(parts[entry->second], part, matrix);
      }
    });
    merged_.reset(new StaticMesh(*this, std::move(parts), {}));
  });
  return {shared_from_this(), merged_.get()};
}

Aabb MeshModel::bounds() const {
  Aabb box;
  forEachPlaced([&](const BaseMesh& placed, const Mat4& matrix) {
    for (const MeshData& part : placed.parts()) {
      for (const Vec3& position : part.positions) box.add(Vec3(matrix * Vec4(position, 1)));
    }
  });
  return box;
}

std::size_t MeshModel::vertexCount() const {
  std::size_t count = 0;
  forEachPlaced([&](const BaseMesh& placed, const Mat4&) { count += placed.vertexCount(); });
  return count;
}

std::size_t MeshModel::triangleCount() const {
  std::size_t count = 0;
  forEachPlaced([&](const BaseMesh& placed, const Mat4&) { count += placed.triangleCount(); });
  return count;
}

void MeshModel::forEachPlaced(const std::function<void(const BaseMesh&, const Mat4&)>& visit) const {
  std::vector<Mat4> matrices;
  for (const ModelNode& node : nodes_) {
    const Mat4 local = node.transform.matrix();
    matrices.push_back(node.parent < 0 ? local : matrices[static_cast<std::size_t>(node.parent)] * local);
    if (node.mesh >= 0) visit(*meshes_[static_cast<std::size_t>(node.mesh)], matrices.back());
  }
}

}  // namespace tercet
