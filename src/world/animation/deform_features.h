#pragma once

#include <tercet/assets/mesh.h>

namespace tercet::detail {

// Whether each object with this mesh has a pose of its own.
inline bool isPosed(const BaseMesh& /*mesh*/) { return false; }

// The value of TERCET_DEFORM for one of its parts.
inline unsigned deformFeatures(const BaseMesh& /*mesh*/, const MeshData& /*part*/) { return 0; }

}  // namespace tercet::detail
