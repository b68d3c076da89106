// Where assets came from, so that a saved level can name them again.
#pragma once

#include <tercet/assets/effect_manager.h>
#include <tercet/assets/material_manager.h>
#include <tercet/assets/mesh_manager.h>

#include "assets/model_faults.h"

namespace tercet::detail {

class AssetHost;

enum class MeshOrigin : std::uint8_t { Arrays, File, Placeholder, Box, Sphere, Plane, Cylinder, Capsule, Terrain };

struct ModelSource {
  MeshOrigin origin = MeshOrigin::Arrays;
  std::filesystem::path file{};     // a model, or a terrain's image
  std::array<float, 3> measures{};  // the MeshManager's arguments; a terrain's width, depth and height of white
  int columns = 0;                  // of a terrain
  std::vector<float> heights{};
  std::vector<Extras> nodeExtras{};
  Extras sceneExtras{};
};

struct EffectSource {
  enum class Origin : std::uint8_t { Unknown, Lit, Unlit, File, Text };

  Origin origin = Origin::Unknown;  // as for a placeholder, or an effect of another world
  std::filesystem::path file{};
  std::string hlsl{};
};

struct AssetSources {
  static const ModelSource& of(const MeshModel& model) { return *model.source_; }
  static EffectSource of(const EffectManager& effects, const Effect& effect);

  // Empty for an image that was not read from a file of its own.
  static std::filesystem::path fileOf(const MaterialManager& materials, const ImagePtr& image);
  static bool isPlaceholder(const MaterialManager& materials, const ImagePtr& image);

  // A mesh that remembers `source`.
  static MeshPtr createMesh(MeshData data, ModelSource source);
  static ModelPtr createModel(std::string name, ModelData data, ModelSource source);

  static bool hasMerged(const MeshModel& model) { return model.hasMerged(); }
  static bool hasAnimated(const MeshModel& model) { return model.hasAnimated(); }

  // The file that the manager reads when it is asked for `name`: with no importers, the .tmesh of the same name.
  static std::string modelFileFor(const MeshManager& meshes, std::string_view name);

  static void attach(MeshManager& meshes, MaterialManager& materials, EffectManager& effects, AssetHost* host);

  static const ModelImporter& importerOf(const MeshManager& meshes) { return meshes.importer_; }
};

}  // namespace tercet::detail
