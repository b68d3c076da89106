#pragma once

#include <tercet/assets/mesh_data.h>

namespace tercet::detail {

MeshData makeBox(Vec3 size);
MeshData makePlane(Vec2 size);
MeshData makeSphere(float radius, std::uint32_t segments);
MeshData makeCylinder(float radius, float height, std::uint32_t segments);
MeshData makeCapsule(float radius, float height, std::uint32_t segments);

}  // namespace tercet::detail
