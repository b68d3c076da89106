// What an importer hands to the MeshManager.
#pragma once

#include <tercet/assets/mesh_model.h>
#include <tercet/core/result.h>

#include <filesystem>
#include <string>
#include <vector>

namespace tercet::detail {

struct ModelData {
  std::vector<std::vector<MeshData>> meshes;  // the parts of each mesh
  std::vector<ModelNode> nodes;               // parents before their children
  std::vector<AnimationInfo> animations;
  std::vector<std::string> warnings;  // without the model's file name, which the manager adds
};

}  // namespace tercet::detail
