#pragma once

#include <span>

#include "import/gltf/accessors.h"

namespace tercet::detail {

// `model` has its nodes and meshes. `places` gives each node of the file its index there, or -1.
std::vector<AnimationClip> readAnimations(const tinygltf::Model& source, const ModelData& model,
                                          std::span<const int> places, GltfAccessors& accessors, Warnings& warnings);

}  // namespace tercet::detail
