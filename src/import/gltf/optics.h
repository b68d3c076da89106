// Cameras and lights.
#pragma once

#include "import/gltf/document.h"

namespace tercet::detail {

// Gives `node` the camera and the light of nodes[index], adding them to `model`.
void readOptics(const tinygltf::Model& source, int index, ModelNode& node, ModelData& model);

// Warns when the lights seem to have been exported without units, and so would light nothing.
void noteDimLights(const ModelData& model, Warnings& warnings);

}  // namespace tercet::detail
