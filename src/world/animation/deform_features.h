#pragma once

#include "assets/animation/rig.h"

namespace tercet::detail {

// Whether each object with this mesh has a pose of its own.
inline bool isPosed(const BaseMesh& mesh) {
  const Rig* rig = Rig::of(&mesh);
  return rig && rig->posed();
}

// The value of TERCET_DEFORM for one of its parts.
inline unsigned deformFeatures(const BaseMesh& mesh, const MeshData& part) {
  const Rig* rig = Rig::of(&mesh);
  return rig ? rig->parts[static_cast<std::size_t>(&part - mesh.parts().data())].features : 0;
}

}  // namespace tercet::detail
