// What an importer hands to the MeshManager.
#pragma once

#include <tercet/assets/mesh_model.h>
#include <tercet/core/result.h>

#include <filesystem>
#include <string>
#include <vector>

namespace tercet::detail {

// What an editor has attached to a node or a scene.
struct Extras {
  std::string json{};  // as it is in the file; empty if there is none
  int line = 0;        // on which it starts; 0 in a binary file
};

struct ModelData {
  std::vector<std::vector<MeshData>> meshes;  // the parts of each mesh
  std::vector<ModelNode> nodes;               // parents before their children
  std::vector<Extras> nodeExtras;             // one for each node, or none at all
  Extras sceneExtras;
  std::vector<Skin> skins;
  std::vector<AnimationClip> animations;
  std::vector<ModelLight> lights;
  std::vector<Lens> cameras;
  std::vector<std::filesystem::path> linkedFiles;  // buffers, textures and material libraries that were read
  std::vector<std::string> warnings;               // without the model's file name, which the manager adds
};

}  // namespace tercet::detail
