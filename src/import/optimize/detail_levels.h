#pragma once

#include <tercet/assets/mesh_data.h>

namespace tercet::detail {

// For welded, indexed triangles. Open borders stay as they are, so that no crack opens against a neighbour at another
// level. A part without normals gets none: it is shaded by its facets, and would visibly change.
std::vector<DetailLevel> makeDetailLevels(const MeshData& part);

}  // namespace tercet::detail
