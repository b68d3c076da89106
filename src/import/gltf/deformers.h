// What moves a primitive's vertices: joints and morph targets.
#pragma once

#include <tercet/assets/mesh_model.h>

#include <span>

#include "import/gltf/primitive.h"

namespace tercet::detail {

// From all of its JOINTS_n and WEIGHTS_n, with as many for each vertex as the busiest one needs.
std::vector<JointWeight> readJointWeights(const GltfPrimitive& primitive, Warnings& warnings);

// One for each of `names`. `part` is the primitive's geometry: what that lacks is not morphed.
std::vector<MorphTarget> readMorphTargets(const GltfPrimitive& primitive, const MeshData& part,
                                          std::span<const std::string> names, Warnings& warnings);

// `places` gives each node of the file its index in the model.
Skin readSkin(const tinygltf::Skin& source, std::span<const int> places, GltfAccessors& accessors);

}  // namespace tercet::detail
