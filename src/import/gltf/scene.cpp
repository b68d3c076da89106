#include "import/gltf/scene.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "import/finite.h"
#include "import/gltf/hierarchy.h"
#include "import/gltf/materials.h"
#include "import/gltf/pose.h"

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
        materials_(model_, images_, warnings) {}

  ModelData read() && {
    checkPlacedSize();
    std::vector<int> places(model_.nodes.size(), -1);
    for (const int node : hierarchy_.shown) {
      const int parent = item(hierarchy_.parents, node);
      item(places, node) = addNode(node, parent < 0 ? -1 : item(places, parent));
    }
    keepExtras(places);
    listAnimations();
    images_.decodeRequested();
    if (result_.meshes.empty()) warnings_.add("its scene holds no mesh");
    if (posed_ || !result_.animations.empty()) {
      warnings_.add("animations, skins and morph targets do not play yet; the model is shown in its saved pose");
    }
    return std::move(result_);
  }

 private:
  // A glTF mesh, a skin or -1, and a node's own morph weights: nodes that agree on all three share their vertices.
  using MeshKey = std::tuple<int, int, std::vector<double>>;

  void checkPlacedSize() {
    Budget parts(kPartLimit), vertices(kVertexLimit), indices(kIndexLimit);
    for (const int node : hierarchy_.shown) {
      const int mesh = item(model_.nodes, node).mesh;
      for (std::size_t i = 0; mesh >= 0 && i < item(model_.meshes, mesh).primitives.size(); ++i) {
        const GltfPrimitive primitive(model_, mesh, i, accessors_);
        parts.spend(1);
        vertices.spend(primitive.vertexCount());
        indices.spend(primitive.indexCount());
      }
    }
  }

  std::string nameOf(int index) const {
    const tinygltf::Node& node = item(model_.nodes, index);
    if (!node.name.empty()) return node.name;
    if (node.mesh >= 0 && !item(model_.meshes, node.mesh).name.empty()) return item(model_.meshes, node.mesh).name;
    return fmt::format("node{}", index);
  }

  int skinOf(int index) {
    const tinygltf::Node& node = item(model_.nodes, index);
    if (node.mesh < 0 || node.skin < 0) return -1;
    const auto hasJoints = [](const tinygltf::Primitive& primitive) {
      return primitive.attributes.contains("JOINTS_0");
    };
    if (std::ranges::any_of(item(model_.meshes, node.mesh).primitives, hasJoints)) return node.skin;
    warnings_.add(fmt::format("nodes[{}] has a skin, which is ignored as its mesh has no JOINTS_0", index));
    return -1;
  }

  // Gives the place in the result that the node's children hang from.
  int addNode(int index, int parent) {
    const tinygltf::Node& source = item(model_.nodes, index);
    const int skin = skinOf(index), place = static_cast<int>(result_.nodes.size());
    const int mesh = source.mesh < 0 ? -1 : meshFor({source.mesh, skin, source.weights});
    const Mat4& world = item(hierarchy_.worlds, index);
    ModelNode node{.name = nameOf(index), .parent = parent, .mesh = mesh, .transform = item(hierarchy_.locals, index)};
    if (mesh >= 0) checkPlacement(index, item(bounds_, mesh).transformed(skin < 0 ? world : Mat4(1)));

    if (skin < 0 || world == Mat4(1)) {
      result_.nodes.push_back(std::move(node));
      return place;
    }
    // Skinned vertices are already in the model's space, so they go on a root. Children still need the transform.
    ModelNode root{.name = node.name, .mesh = std::exchange(node.mesh, -1)};
    if (!source.children.empty()) {
      root.name += ".skin";
      result_.nodes.push_back(std::move(node));
    }
    result_.nodes.push_back(std::move(root));
    return place;
  }

  void keepExtras(const std::vector<int>& places) {
    for (const auto& [node, extras] : extras_.ofNodes) {
      if (node >= std::ssize(places) || item(places, node) < 0) continue;
      result_.nodeExtras.resize(result_.nodes.size());
      item(result_.nodeExtras, item(places, node)) = extras;
    }
    const auto scene = extras_.ofScenes.find(std::max(model_.defaultScene, 0));
    if (scene != extras_.ofScenes.end()) result_.sceneExtras = scene->second;
  }

  static void checkPlacement(int node, const Aabb& bounds) {
    if (!allFinite(bounds.size())) refuse("nodes[{}] places its mesh so far out that its size is infinite", node);
  }

  int meshFor(const MeshKey& key) {
    const auto [entry, isNew] = meshes_.try_emplace(key, -1);
    if (!isNew) return entry->second;
    std::vector<MeshData> parts = readParts(key);
    if (parts.empty()) return -1;

    Aabb& bounds = bounds_.emplace_back();
    for (const MeshData& part : parts) {
      for (const Vec3 position : part.positions) bounds.add(position);
    }
    result_.meshes.push_back(std::move(parts));
    return entry->second = static_cast<int>(result_.meshes.size()) - 1;
  }

  std::vector<MeshData> readParts(const MeshKey& key) {
    const auto& [mesh, skin, nodeWeights] = key;
    const tinygltf::Mesh& source = item(model_.meshes, mesh);
    std::vector<MeshData> parts;
    for (std::size_t i = 0; i < source.primitives.size(); ++i) {
      const GltfPrimitive primitive(model_, mesh, i, accessors_);
      std::optional<MeshData> part = primitive.readGeometry(warnings_);
      if (!part) continue;
      applyMorphTargets(primitive, nodeWeights.empty() ? source.weights : nodeWeights, *part);
      if (skin >= 0) applySkin(primitive, jointsOf(skin), *part);
      finishVertices(primitive, *part);
      posed_ = posed_ || skin >= 0 || !primitive.source().targets.empty();
      part->material = materials_.get(primitive.source().material);
      noteMissingUvs(primitive, *part);
      parts.push_back(std::move(*part));
    }
    return parts;
  }

  const std::vector<Mat4>& jointsOf(int skin) {
    const auto [entry, isNew] = joints_.try_emplace(skin);
    if (isNew) entry->second = jointMatrices(item(model_.skins, skin), hierarchy_.worlds, accessors_);
    return entry->second;
  }

  void noteMissingUvs(const GltfPrimitive& primitive, const MeshData& part) {
    if (!part.material) return;
    const Material& m = *part.material;
    for (const TextureMap* map : {&m.colorMap, &m.metalRoughMap, &m.normalMap, &m.occlusionMap, &m.emissiveMap}) {
      if (map->image && (map->uvSet == 0 ? part.uv0 : part.uv1).empty()) {
        warnings_.add(fmt::format("{} has no TEXCOORD_{} for its material's texture", primitive.name(), map->uvSet));
      }
    }
  }

  // A clip starts at time zero, wherever its first key is.
  void listAnimations() {
    std::map<int, float> lastKeys;
    for (const tinygltf::Animation& animation : model_.animations) {
      AnimationClip info{animation.name.empty() ? fmt::format("animation{}", result_.animations.size())
                                                : animation.name};
      for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
        const auto [last, isNew] = lastKeys.try_emplace(sampler.input, 0.0f);
        if (isNew) {
          for (const float time : accessors_.read<float>(sampler.input, "key times")) {
            last->second = std::max(last->second, time);
          }
        }
        info.end = std::max(info.end, last->second);
      }
      result_.animations.push_back(std::move(info));
    }
  }

  const tinygltf::Model& model_;
  const GltfExtras& extras_;
  Warnings& warnings_;
  GltfAccessors accessors_;
  GltfHierarchy hierarchy_;
  GltfImages images_;
  GltfMaterials materials_;
  std::map<MeshKey, int> meshes_;
  std::map<int, std::vector<Mat4>> joints_;
  std::vector<Aabb> bounds_;  // of each mesh in the result
  bool posed_ = false;
  ModelData result_;
};

}  // namespace

ModelData importGltf(ByteSpan bytes, const std::filesystem::path& folder) {
  Warnings warnings;
  UriReader uris(folder);
  const GltfDocument document = parseGltf(bytes, uris, warnings);
  ModelData model = SceneReader(document, uris, warnings).read();
  model.warnings = warnings.take();
  return model;
}

}  // namespace tercet::detail
