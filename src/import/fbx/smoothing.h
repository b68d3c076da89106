#pragma once

#include "import/fbx/polygons.h"

namespace tercet::detail::fbx {

// A normal for each corner, from the mesh's hard edges or smoothing groups. Empty if it has neither.
std::vector<Vec3> smoothedNormals(const Object& geometry, const Polygons& polygons, Document& document);

}  // namespace tercet::detail::fbx
