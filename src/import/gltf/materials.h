#pragma once

#include "import/gltf/images.h"

namespace tercet::detail {

// Converts each material when it is first asked for.
class GltfMaterials {
 public:
  GltfMaterials(const tinygltf::Model& model, GltfImages& images, Warnings& warnings)
      : model_(model), images_(images), warnings_(warnings), materials_(model.materials.size()) {}

  // Null for -1.
  MaterialPtr get(int index);

 private:
  Material convert(int index);
  TextureMap mapOf(int texture, int uvSet, const tinygltf::ExtensionMap& extensions);
  Sampling samplingOf(int sampler);

  const tinygltf::Model& model_;
  GltfImages& images_;
  Warnings& warnings_;
  std::vector<MaterialPtr> materials_;
};

}  // namespace tercet::detail
