#pragma once

#include <array>

#include "render/recorded_engine.h"
#include "support/scratch_folder.h"
#include "threads/havoc/scene_model.h"

namespace tercet::test {

// Meshes, effects and materials that a device can tell apart, some of which are reloaded or updated in play.
class Wardrobe {
 public:
  static constexpr std::uint32_t kMeshes = 4, kEffects = 3, kMaterials = 3;
  static constexpr std::size_t kNoMesh = 0, kUpdatedMesh = 3;

  // How a device sees an object.
  struct Look {
    std::uint32_t indexCount = 0;
    bool additive = false;
    std::size_t material = 0;
    int passes = 0;

    bool matches(const DrawnInstance& drawn) const;
  };

  explicit Wardrobe(World& world);

  MeshRenderer rendererOf(const SceneModel::Object& object) const;
  Look lookOf(const SceneModel::Object& object) const;

  // Saves a file again, or updates an asset.
  void alterSomething(Random& random);

 private:
  // One tick sees that a file has changed, and the next that it has settled.
  struct Reloaded {
    int before = 0, after = 0;
    std::uint64_t due = 0;

    int at(std::uint64_t tick) const { return tick < due ? before : after; }
    bool change(int value, std::uint64_t tick);
  };

  std::string saveMesh() const;
  std::string saveEffect() const;

  World& world_;
  ScratchFolder folder_;
  Reloaded fileTriangles_{20, 20}, filePasses_{1, 1};
  int updatedTriangles_ = 1;
  ImagePtr image_;
  std::array<MeshPtr, kMeshes> meshes_;
  std::array<EffectPtr, kEffects> effects_;
  std::array<MaterialPtr, kMaterials> materials_;
};

}  // namespace tercet::test
