#include "assets/model_faults.h"

#include <fmt/core.h>

#include <cmath>

namespace tercet::detail {

std::string faultIn(const MeshData& part) {
  const std::size_t vertices = part.positions.size();
  const std::pair<const char*, std::size_t> arrays[] = {{"normals", part.normals.size()},
                                                        {"tangents", part.tangents.size()},
                                                        {"uv0", part.uv0.size()},
                                                        {"uv1", part.uv1.size()},
                                                        {"colors", part.colors.size()}};
  for (const auto& [name, size] : arrays) {
    if (size != 0 && size != vertices) return fmt::format("has {} positions but {} {}", vertices, size, name);
  }
  for (const std::uint32_t index : part.indices) {
    if (index >= vertices) return fmt::format("has the index {} but only {} vertices", index, vertices);
  }
  for (const Vec3& p : part.positions) {
    if (!std::isfinite(p.x) || !std::isfinite(p.y) || !std::isfinite(p.z))
      return "has a position that is NaN or infinite";
  }
  const std::size_t corners = part.topology == Topology::Triangles ? 3 : part.topology == Topology::Lines ? 2 : 1;
  if (part.indexCount() % corners == 0) return "";
  return fmt::format("has {} corners, which is not a multiple of {}", part.indexCount(), corners);
}

std::string faultIn(const ModelData& model) {
  for (const std::vector<MeshData>& parts : model.meshes) {
    for (const MeshData& part : parts) {
      if (const std::string fault = faultIn(part); !fault.empty()) return "a mesh " + fault;
    }
  }
  return "";
}

}  // namespace tercet::detail
