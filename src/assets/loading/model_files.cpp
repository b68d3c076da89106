#include "assets/loading/model_files.h"

#include <fmt/core.h>

#include <set>

#include "assets/asset_sources.h"
#include "assets/find_asset.h"
#include "assets/tmesh/tmesh.h"
#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

Result<std::filesystem::path> findConverted(const AssetRoot& root, std::string_view name) {
  const std::string converted = tmeshNameFor(name);
  Result<std::filesystem::path> found = root.find(converted);
  if (found || sameIgnoringCase(converted, name)) return found;
  return Error{found.error().file,
               fmt::format(R"({}, and this program reads only .tmesh models. Make it with tercet convert "{}" "{}", )"
                           "or link Tercet::Tercet instead of Tercet::Runtime",
                           found.error().cause, name, converted)};
}

// Both readers have checked what they return.
Result<FileKind<ModelPtr>::Contents> readModelFile(const std::filesystem::path& file, const ModelImporter& importer) {
  Result<ModelData> data = !importer || hasExtension(file, {".tmesh"}) ? readTmesh(file) : importer(file);
  if (!data) return data.error();
  FileKind<ModelPtr>::Contents contents{nullptr, data.value().linkedFiles, std::move(data.value().warnings)};
  contents.asset = AssetSources::createModel(toUtf8(file.stem()), std::move(data).value(),
                                             {.origin = MeshOrigin::File, .file = file});
  return contents;
}

// To an importer, a texture or a material library that is half written is only worth a warning.
Result<void> checkChangedLink(const std::filesystem::path& file) {
  if (isImageFile(file)) {
    const Result<Image> image = Image::load(file);
    return image ? Result<void>() : image.error();
  }
  return FileStamp::of(file).size > 0 ? Result<void>() : Error{toUtf8(file), "is empty or gone"};
}

// The meshes that a model makes only when it is asked to.
struct WholeMeshes {
  explicit WholeMeshes(const MeshModel& model)
      : merged(AssetSources::hasMerged(model) || AssetSources::of(model).origin == MeshOrigin::Placeholder),
        animated(AssetSources::hasAnimated(model)) {}

  bool merged, animated;
};

FileKind<ModelPtr>::Step prepareModelReload(const ModelPtr& old, FileWatch::Changed changed) {
  const ModelSource& source = AssetSources::of(*old);
  // A model that has itself changed may no longer need its old links.
  const bool onlyLinks = source.origin == MeshOrigin::File && std::ranges::find(changed, source.file) == changed.end();
  std::vector<std::filesystem::path> links(changed.begin(), onlyLinks ? changed.end() : changed.begin());
  return [links = std::move(links), wanted = WholeMeshes(*old)](const ModelPtr& fresh) -> Result<void> {
    for (const std::filesystem::path& link : links) {
      if (Result<void> sound = checkChangedLink(link); !sound) return sound;
    }
    if (wanted.merged) fresh->merged();
    if (wanted.animated) fresh->animated();
    return {};
  };
}

// A node with a mesh is known by its name, and by how many such nodes before it have that name.
using MeshNodeKey = std::pair<std::string_view, int>;

std::map<MeshNodeKey, int> meshesByNode(const MeshModel& model) {
  std::map<std::string_view, int> seen;
  std::map<MeshNodeKey, int> meshes;
  for (const ModelNode& node : model.nodes()) {
    if (node.mesh >= 0) meshes[{node.name, seen[node.name]++}] = node.mesh;
  }
  return meshes;
}

void replaceMeshes(const MeshModel& old, const MeshModel& fresh, AssetHost& host) {
  // A model of one plain node gives the same mesh in several roles. Then the first role wins.
  std::set<const BaseMesh*> replaced;
  const auto replace = [&](const MeshPtr& before, const MeshPtr& after) {
    if (replaced.insert(before.get()).second) host.replace(before, after);
  };
  const WholeMeshes wanted(old);
  if (wanted.merged) replace(old.merged(), fresh.merged());
  if (wanted.animated) replace(old.animated(), fresh.animated());

  const std::map<MeshNodeKey, int> freshMeshes = meshesByNode(fresh);
  for (const auto& [node, mesh] : meshesByNode(old)) {
    if (const auto found = freshMeshes.find(node); found != freshMeshes.end())
      replace(old.mesh(mesh), fresh.mesh(found->second));
  }
  if (old.meshCount() == 1 && fresh.meshCount() == 1) replace(old.mesh(0), fresh.mesh(0));  // however it is named
}

}  // namespace

std::string tmeshNameFor(std::string_view name) {
  const std::size_t last = name.find_last_of("./\\");
  return fmt::format("{}.tmesh", last != std::string_view::npos && name[last] == '.' ? name.substr(0, last) : name);
}

FileKind<ModelPtr> modelFiles(const AssetRoot& root, const ModelImporter& importer) {
  return {.find = [&](std::string_view name) { return importer ? root.find(name) : findConverted(root, name); },
          .read = [&](const std::filesystem::path& file) { return readModelFile(file, importer); },
          .prepareReload = prepareModelReload,
          .replace =
              [](const ModelPtr& old, const ModelPtr& fresh, AssetHost& host) {
                replaceMeshes(*old, *fresh, host);
                return fresh;
              }};
}

}  // namespace tercet::detail
