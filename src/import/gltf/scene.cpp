#include "import/gltf/scene.h"

#include <algorithm>
#include <map>

#include "import/finite.h"
#include "import/gltf/animations.h"
#include "import/gltf/deformers.h"
#include "import/gltf/hierarchy.h"
#include "import/gltf/meshes.h"
#include "import/gltf/optics.h"

namespace tercet::detail {
namespace {

class SceneReader {
 public:
  SceneReader(const GltfDocument& document, UriReader& uris, Warnings& warnings)
      : model_(document.model),
        extras_(document.extras),
        warnings_(warnings),
        accessors_(document),
        hierarchy_(readHierarchy(model_, warnings)),
        images_(document, uris, warnings),
        materials_(model_, images_, warnings),
        meshes_(document, accessors_, materials_, warnings),
        places_(model_.nodes.size(), -1) {}

  ModelData read() && {
    checkPlacedSize();
    for (const int node : hierarchy_.shown) furnish(addNode(node), node);
    keepExtras();
    readSkins();
    result_.meshes = meshes_.take();
    result_.animations = readAnimations(model_, result_, places_, accessors_, warnings_);
    images_.decodeRequested();
    noteDimLights(result_, warnings_);
    if (result_.meshes.empty()) warnings_.add("its scene holds no mesh");
    return std::move(result_);
  }

 private:
  void checkPlacedSize() {
    Budget parts(kPartLimit), vertices(kVertexLimit), indices(kIndexLimit), deformers(kDeformerLimit);
    for (const int index : hierarchy_.shown) {
      const tinygltf::Node& node = item(model_.nodes, index);
      if (node.skin >= 0) deformers.spend(item(model_.skins, node.skin).joints.size());
      for (std::size_t i = 0; node.mesh >= 0 && i < item(model_.meshes, node.mesh).primitives.size(); ++i) {
        const GltfPrimitive primitive(model_, node.mesh, i, accessors_);
        parts.spend(1);
        vertices.spend(primitive.vertexCount());
        indices.spend(primitive.indexCount());
        deformers.spend(primitive.source().targets.size());
      }
    }
  }

  std::string nameOf(int index) const {
    const tinygltf::Node& node = item(model_.nodes, index);
    if (!node.name.empty()) return node.name;
    if (node.mesh >= 0 && !item(model_.meshes, node.mesh).name.empty()) return item(model_.meshes, node.mesh).name;
    return fmt::format("node{}", index);
  }

  // Its parent has been added.
  ModelNode& addNode(int index) {
    const int parent = item(hierarchy_.parents, index);
    item(places_, index) = static_cast<int>(result_.nodes.size());
    result_.nodes.push_back({.name = nameOf(index),
                             .parent = parent < 0 ? -1 : item(places_, parent),
                             .transform = item(hierarchy_.locals, index)});
    return result_.nodes.back();
  }

  void furnish(ModelNode& node, int index) {
    readOptics(model_, index, node, result_);
    const tinygltf::Node& source = item(model_.nodes, index);
    if (source.mesh < 0) return;
    const bool skinned = isSkinned(index);
    node.mesh = meshes_.get(source.mesh, skinned);
    if (node.mesh < 0) return;
    if (skinned) node.skin = skins_.try_emplace(source.skin, static_cast<int>(skins_.size())).first->second;
    node.morphWeights = savedWeights(index, meshes_.morphTargetCount(node.mesh));
    if (!allFinite(meshes_.bounds(node.mesh).transformed(skinned ? Mat4(1) : item(hierarchy_.worlds, index)).size())) {
      refuse("nodes[{}] places its mesh so far out that its size is infinite", index);
    }
  }

  bool isSkinned(int index) {
    const tinygltf::Node& node = item(model_.nodes, index);
    if (node.skin < 0) return false;
    const auto hasJoints = [](const tinygltf::Primitive& primitive) {
      return primitive.attributes.contains("JOINTS_0");
    };
    if (std::ranges::any_of(item(model_.meshes, node.mesh).primitives, hasJoints)) return true;
    warnings_.add(fmt::format("nodes[{}] has a skin, which is ignored as its mesh has no JOINTS_0", index));
    return false;
  }

  std::vector<float> savedWeights(int index, std::size_t targets) const {
    const tinygltf::Node& node = item(model_.nodes, index);
    const std::vector<double>& given = node.weights.empty() ? item(model_.meshes, node.mesh).weights : node.weights;
    if (targets == 0 || given.empty()) return {};
    if (given.size() != targets) {
      refuse("meshes[{}] has {} morph targets but is given {} weights", node.mesh, targets, given.size());
    }
    std::vector<float> weights(targets);
    std::ranges::transform(given, weights.begin(), [](double weight) { return static_cast<float>(weight); });
    return weights;
  }

  void keepExtras() {
    for (const auto& [node, extras] : extras_.ofNodes) {
      if (node >= std::ssize(places_) || item(places_, node) < 0) continue;
      result_.nodeExtras.resize(result_.nodes.size());
      item(result_.nodeExtras, item(places_, node)) = extras;
    }
    const auto scene = extras_.ofScenes.find(std::max(model_.defaultScene, 0));
    if (scene != extras_.ofScenes.end()) result_.sceneExtras = scene->second;
  }

  void readSkins() {
    result_.skins.resize(skins_.size());
    for (const auto& [skin, place] : skins_) {
      for (const int joint : item(model_.skins, skin).joints) addBareAncestry(joint);
      item(result_.skins, place) = readSkin(item(model_.skins, skin), places_, accessors_);
    }
    if (!result_.nodeExtras.empty()) result_.nodeExtras.resize(result_.nodes.size());
  }

  // A joint outside the scene still moves what is in it, but shows nothing of its own.
  void addBareAncestry(int joint) {
    std::vector<int> missing;
    for (int node = joint; node >= 0 && item(places_, node) < 0; node = item(hierarchy_.parents, node)) {
      missing.push_back(node);
    }
    std::for_each(missing.rbegin(), missing.rend(), [this](int node) { addNode(node); });
  }

  const tinygltf::Model& model_;
  const GltfExtras& extras_;
  Warnings& warnings_;
  GltfAccessors accessors_;
  GltfHierarchy hierarchy_;
  GltfImages images_;
  GltfMaterials materials_;
  GltfMeshes meshes_;
  std::vector<int> places_;   // for each node of the file, its index in the result or -1
  std::map<int, int> skins_;  // the same for the skins that are used
  ModelData result_;
};

}  // namespace

ModelData importGltf(ByteSpan bytes, const std::filesystem::path& folder) {
  Warnings warnings;
  UriReader uris(folder);
  const GltfDocument document = parseGltf(bytes, uris, warnings);
  ModelData model = SceneReader(document, uris, warnings).read();
  model.linkedFiles = uris.filesRead();
  model.warnings = warnings.take();
  return model;
}

}  // namespace tercet::detail
