#include "import/gltf/meshes.h"

#include <algorithm>
#include <cmath>

#include "assets/material_maps.h"
#include "import/gltf/deformers.h"

namespace tercet::detail {
namespace {

// Quantised directions are only near length 1. In doubles, so that the square of no float overflows. One that is
// already right keeps its exact value.
Vec3 restoredDirection(Vec3 direction) {
  const glm::dvec3 wide(direction);
  const double length = glm::length(wide);
  return length == 0 || std::abs(length - 1) < 1e-6 ? direction : Vec3(wide / length);
}

}  // namespace

int GltfMeshes::get(int mesh, bool skinned) {
  const auto [entry, isNew] = indices_.try_emplace({mesh, skinned}, -1);
  if (!isNew) return entry->second;
  std::vector<MeshData> parts = readParts(mesh, skinned);
  if (parts.empty()) return -1;

  Aabb& box = bounds_.emplace_back();
  for (const MeshData& part : parts) {
    for (const Vec3 position : part.positions) box.add(position);
  }
  meshes_.push_back(std::move(parts));
  return entry->second = static_cast<int>(meshes_.size()) - 1;
}

std::vector<MeshData> GltfMeshes::readParts(int mesh, bool skinned) {
  const std::vector<std::string> names = targetNames(mesh);
  std::vector<MeshData> parts;
  for (std::size_t i = 0; i < item(document_.model.meshes, mesh).primitives.size(); ++i) {
    const GltfPrimitive primitive(document_.model, mesh, i, accessors_);
    std::optional<MeshData> part = primitive.readGeometry(warnings_);
    if (!part) continue;
    for (Vec3& normal : part->normals) normal = restoredDirection(normal);
    for (Vec4& tangent : part->tangents) tangent = Vec4(restoredDirection(Vec3(tangent)), tangent.w < 0 ? -1 : 1);
    part->morphTargets = readMorphTargets(primitive, *part, names, warnings_);
    if (skinned) part->jointWeights = readJointWeights(primitive, warnings_);
    part->material = materials_.get(primitive.source().material);
    noteMissingUvs(primitive, *part);
    parts.push_back(std::move(*part));
  }
  return parts;
}

std::vector<std::string> GltfMeshes::targetNames(int mesh) {
  const std::vector<tinygltf::Primitive>& primitives = item(document_.model.meshes, mesh).primitives;
  std::size_t count = 0;
  for (const tinygltf::Primitive& primitive : primitives) count = std::max(count, primitive.targets.size());
  targets_.spend(std::uint64_t{count} * primitives.size());

  const auto given = document_.targetNames.find(mesh);
  std::vector<std::string> names = given == document_.targetNames.end() ? std::vector<std::string>() : given->second;
  names.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (names[i].empty()) names[i] = fmt::format("target{}", i);
  }
  return names;
}

void GltfMeshes::noteMissingUvs(const GltfPrimitive& primitive, const MeshData& part) {
  if (!part.material) return;
  for (const MaterialMap& slot : kMaterialMaps) {
    const TextureMap& map = (*part.material).*slot.member;
    if (map.image && (map.uvSet == 0 ? part.uv0 : part.uv1).empty()) {
      warnings_.add(fmt::format("{} has no TEXCOORD_{} for its material's texture", primitive.name(), map.uvSet));
    }
  }
}

}  // namespace tercet::detail
