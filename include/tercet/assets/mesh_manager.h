#pragma once

#include <tercet/assets/mesh_model.h>
#include <tercet/core/result.h>

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string_view>

namespace tercet {

class AssetRoot;

namespace detail {
enum class MeshOrigin : std::uint8_t;

// Reads one model file. The assets module knows no file format; the app supplies this.
using ModelImporter = std::function<Result<ModelData>(const std::filesystem::path& file)>;
}  // namespace detail

// The only maker of meshes. It reads each file once, and gives the same shape for the same measurements.
class MeshManager {
 public:
  MeshManager(const AssetRoot& root, detail::ModelImporter importer);
  MeshManager(const MeshManager&) = delete;
  MeshManager& operator=(const MeshManager&) = delete;

  // A .gltf or .glb file under the asset root.
  Result<ModelPtr> tryLoadModel(std::string_view file);

  // For a file that is missing or bad, these warn once and give a magenta box.
  ModelPtr loadModel(std::string_view file);
  MeshPtr load(std::string_view file) { return loadModel(file)->merged(); }

  // The whole file as one mesh that plays its clips.
  MeshPtr loadAnimated(std::string_view file) { return loadModel(file)->animated(); }

  // From your own arrays. Arrays that do not agree with each other stop the program.
  MeshPtr create(MeshData data, const ShaderVariables& variables = {});
  MeshPtr createParts(std::vector<MeshData> parts, const ShaderVariables& variables = {});

  // Centred on the origin. A plane lies in X and Z and faces up; a cylinder stands along Y, and so does a
  // capsule, whose height includes its caps.
  MeshPtr box(Vec3 size = Vec3(1));
  MeshPtr sphere(float radius = 0.5f, int segments = 32);
  MeshPtr plane(Vec2 size = Vec2(1));
  MeshPtr cylinder(float radius = 0.5f, float height = 1, int segments = 32);
  MeshPtr capsule(float radius = 0.5f, float height = 2, int segments = 32);

  // Forgets the files that nothing uses any longer. Loading one again reads it again.
  // The world goes on using a mesh for 60 ticks after the last object that had it.
  void unloadUnused();

 private:
  friend struct detail::AssetSources;
  using ShapeKey = std::pair<detail::MeshOrigin, std::array<float, 3>>;
  MeshPtr shape(ShapeKey key, const std::function<MeshData()>& make);
  static ModelPtr singleMeshModel(std::string name, std::vector<MeshData> parts, const ShaderVariables& variables,
                                  detail::ModelSource source);

  const AssetRoot& root_;
  detail::ModelImporter importer_;
  std::map<std::filesystem::path, ModelPtr> files_;
  std::map<std::string, std::weak_ptr<const MeshModel>, std::less<>> names_;  // spares repeated loads the disk
  std::map<ShapeKey, std::weak_ptr<const BaseMesh>> shapes_;
  std::set<std::string, std::less<>> failed_;
  ModelPtr placeholder_;
};

}  // namespace tercet
