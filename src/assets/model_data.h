// What an importer hands to the MeshManager.
#pragma once

#include <tercet/assets/mesh_model.h>
#include <tercet/core/result.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tercet::detail {

struct ModelData {
  std::vector<std::vector<MeshData>> meshes;  // the parts of each mesh
  std::vector<ModelNode> nodes;               // parents before their children
  std::vector<AnimationInfo> animations;
  std::vector<std::string> warnings;  // without the model's file name, which the manager adds
};

// Reads one model file. The assets module knows no file format; the app supplies this.
using ModelImporter = std::function<Result<ModelData>(const std::filesystem::path& file)>;

}  // namespace tercet::detail
