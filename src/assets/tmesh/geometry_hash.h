#pragma once

#include <tercet/assets/mesh_data.h>

#include <cstdint>
#include <utility>

namespace tercet::detail {

// Wide enough to stand for what it was made from.
using GeometryHash = std::pair<std::uint64_t, std::uint64_t>;

// Of everything in a part but its material. Editors repeat a whole mesh to give it another material.
GeometryHash hashGeometry(const MeshData& part);

}  // namespace tercet::detail
