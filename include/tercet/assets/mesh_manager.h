#pragma once

#include <tercet/assets/mesh_model.h>
#include <tercet/core/result.h>

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string_view>

namespace tercet {

class AssetRoot;

namespace detail {
enum class MeshOrigin : std::uint8_t;
template <class Asset>
class FileCache;

// Reads and checks a model that is not a .tmesh. The app supplies this, unless the program links no importers.
using ModelImporter = std::function<Result<ModelData>(const std::filesystem::path& file)>;
}  // namespace detail

// A whole model as plain data.
struct ModelContents {
  std::string name = "model";
  std::vector<std::vector<MeshData>> meshes{};  // the parts of each
  std::vector<ModelNode> nodes{};               // parents before their children
  std::vector<Skin> skins{};
  std::vector<AnimationClip> animations{};
  std::vector<ModelLight> lights{};
  std::vector<Lens> cameras{};
};

// The only maker of meshes. It reads each file once, and gives the same shape for the same measurements.
class MeshManager {
 public:
  MeshManager(const AssetRoot& root, detail::ModelImporter importer);
  MeshManager(const MeshManager&) = delete;
  MeshManager& operator=(const MeshManager&) = delete;
  ~MeshManager();

  // A .tmesh, glTF, FBX or OBJ file under the asset root.
  Result<ModelPtr> tryLoadModel(std::string_view file);

  // For a file that is missing or bad, these warn once and give a magenta box.
  ModelPtr loadModel(std::string_view file);
  MeshPtr load(std::string_view file) { return loadModel(file)->merged(); }

  // The whole file as one mesh that plays its clips.
  MeshPtr loadAnimated(std::string_view file) { return loadModel(file)->animated(); }

  // These read the file on another thread. `done` is called at the start of a later tick, in the order of asking.
  void loadInBackground(std::string_view file, std::function<void(const MeshPtr&)> done);
  void loadModelInBackground(std::string_view file, std::function<void(const ModelPtr&)> done = {});
  void tryLoadModelInBackground(std::string_view file, std::function<void(const Result<ModelPtr>&)> done);

  // How many of those are not done yet.
  int pendingLoads() const;

  // From your own arrays. Arrays that do not agree with each other stop the program.
  MeshPtr create(MeshData data, const ShaderVariables& variables = {});
  MeshPtr createParts(std::vector<MeshData> parts, const ShaderVariables& variables = {});
  ModelPtr createModel(ModelContents contents);

  // Makes a new version of a mesh that create() or createParts() made, and returns it. Every object that has any
  // version of the mesh, or is later given one, has the new one instead.
  MeshPtr update(const MeshPtr& mesh, MeshData data);
  MeshPtr updateParts(const MeshPtr& mesh, std::vector<MeshData> parts);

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

  detail::ModelImporter importer_;
  std::unique_ptr<detail::FileCache<ModelPtr>> files_;
  std::map<ShapeKey, std::weak_ptr<const BaseMesh>> shapes_;
};

}  // namespace tercet
