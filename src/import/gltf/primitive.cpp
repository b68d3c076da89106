#include "import/gltf/primitive.h"

#include <numeric>

namespace tercet::detail {
namespace {

Topology topologyOf(int mode) {
  if (mode == TINYGLTF_MODE_POINTS) return Topology::Points;
  return mode < TINYGLTF_MODE_TRIANGLES ? Topology::Lines : Topology::Triangles;
}

bool isList(int mode) {
  return mode == TINYGLTF_MODE_POINTS || mode == TINYGLTF_MODE_LINE || mode == TINYGLTF_MODE_TRIANGLES;
}

std::size_t listLength(int mode, std::size_t stored) {
  switch (mode) {
    case TINYGLTF_MODE_POINTS: return stored;
    case TINYGLTF_MODE_LINE: return stored - stored % 2;
    case TINYGLTF_MODE_LINE_LOOP: return stored < 2 ? 0 : stored * 2;
    case TINYGLTF_MODE_LINE_STRIP: return stored < 2 ? 0 : (stored - 1) * 2;
    case TINYGLTF_MODE_TRIANGLES: return stored - stored % 3;
    default: return stored < 3 ? 0 : (stored - 2) * 3;
  }
}

std::vector<std::uint32_t> asList(int mode, std::vector<std::uint32_t> stored) {
  const std::size_t length = listLength(mode, stored.size());
  if (isList(mode)) {
    stored.resize(length);
    return stored;
  }
  std::vector<std::uint32_t> list;
  list.reserve(length);
  for (std::size_t i = 0; list.size() < length; ++i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      list.insert(list.end(), {stored[i], stored[i + 1 + i % 2], stored[i + 2 - i % 2]});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      list.insert(list.end(), {stored[i + 1], stored[i + 2], stored[0]});
    } else {
      list.insert(list.end(), {stored[i], stored[(i + 1) % stored.size()]});
    }
  }
  return list;
}

}  // namespace

std::size_t GltfPrimitive::vertexCount() const {
  const auto position = source_.attributes.find("POSITION");
  return position == source_.attributes.end() ? 0 : accessors_[position->second].count;
}

std::size_t GltfPrimitive::storedIndexCount() const {
  return source_.indices < 0 ? vertexCount() : accessors_[source_.indices].count;
}

std::size_t GltfPrimitive::indexCount() const { return listLength(source_.mode, storedIndexCount()); }

int GltfPrimitive::find(const Attributes& attributes, const std::string& key) const {
  const auto found = attributes.find(key);
  if (found == attributes.end()) return -1;
  const std::size_t count = accessors_[found->second].count;
  if (count != vertexCount()) {
    refuse("{} has {} vertices, but accessors[{}] ({}) has {}", name(), vertexCount(), found->second, key, count);
  }
  return found->second;
}

std::vector<Vec4> GltfPrimitive::readColors() const {
  const std::string key = "COLOR_0";
  const int index = find(source_.attributes, key);
  if (index < 0) return {};
  const tinygltf::Accessor& accessor = accessors_[index];
  if (accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT && !accessor.normalized) {
    refuse("accessors[{}] ({}) holds integers, so it must be \"normalized\"", index, key);
  }
  if (accessor.type != TINYGLTF_TYPE_VEC3) return accessors_.read<Vec4>(index, key);
  std::vector<Vec4> colors;
  for (const Vec3 rgb : accessors_.read<Vec3>(index, key)) colors.emplace_back(rgb, 1);
  return colors;
}

std::vector<std::uint32_t> GltfPrimitive::readIndices(Warnings& warnings) const {
  const std::size_t vertices = vertexCount();
  const bool ragged = isList(source_.mode) && indexCount() != storedIndexCount();
  if (ragged) warnings.add(fmt::format("{} ends with an incomplete line or triangle, which is left out", name()));

  std::vector<std::uint32_t> stored;
  if (source_.indices >= 0) {
    stored = accessors_.readIntegers(source_.indices, 1, "indices");
    for (const std::uint32_t index : stored) {
      if (index >= vertices) {
        refuse("{} has the index {}, which is out of range: it has {} vertices", name(), index, vertices);
      }
    }
  } else if (ragged || !isList(source_.mode)) {
    stored.resize(vertices);
    std::iota(stored.begin(), stored.end(), 0u);
  }
  return asList(source_.mode, std::move(stored));
}

std::optional<MeshData> GltfPrimitive::readGeometry(Warnings& warnings) const {
  const Attributes& attributes = source_.attributes;
  if (!attributes.contains("POSITION") || indexCount() == 0) {
    warnings.add(fmt::format("{} is left out: it has no POSITION or too few vertices to draw", name()));
    return std::nullopt;
  }
  MeshData part{.positions = read<Vec3>(attributes, "POSITION"),
                .normals = read<Vec3>(attributes, "NORMAL"),
                .uv0 = read<Vec2>(attributes, "TEXCOORD_0"),
                .uv1 = read<Vec2>(attributes, "TEXCOORD_1"),
                .indices = readIndices(warnings),
                .topology = topologyOf(source_.mode)};
  // glTF has tangents ignored where there are no normals.
  if (!part.normals.empty()) part.tangents = read<Vec4>(attributes, "TANGENT");
  for (const Vec4 rgba : readColors()) part.colors.push_back(Color::from(rgba));
  return part;
}

}  // namespace tercet::detail
