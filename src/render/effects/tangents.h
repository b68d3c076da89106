#pragma once

#include <tercet/assets/mesh_data.h>

namespace tercet::detail {

// Whether it has none, and has all that addTangents() needs.
bool lacksTangents(const MeshData& part);

// Gives each vertex the direction in which u rises, as glTF defines tangents, averaged over its triangles. It is zero
// where the texture coordinates give no direction.
void addTangents(MeshData& part);

}  // namespace tercet::detail
