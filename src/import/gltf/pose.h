// Bakes the pose that a file was saved in into a primitive's vertices.
#pragma once

#include <span>

#include "import/gltf/primitive.h"

namespace tercet::detail {

// `weights` has one entry for each morph target, or none.
void applyMorphTargets(const GltfPrimitive& primitive, std::span<const double> weights, MeshData& part);

// For each joint of a skin, the matrix from the mesh's space to the model's. `worlds` has one for each node.
std::vector<Mat4> jointMatrices(const tinygltf::Skin& skin, std::span<const Mat4> worlds, GltfAccessors& accessors);

void applySkin(const GltfPrimitive& primitive, std::span<const Mat4> joints, MeshData& part);

// Gives normals and tangents length 1, which quantising, morphing and skinning all lose, and refuses any overflow.
void finishVertices(const GltfPrimitive& primitive, MeshData& part);

}  // namespace tercet::detail
