#include "import/fbx/fbx.h"

#include <glm/gtc/type_ptr.hpp>
#include <tuple>

#include "core/files.h"
#include "core/text.h"
#include "import/fbx/clips.h"
#include "import/fbx/lights_and_cameras.h"
#include "import/fbx/materials.h"
#include "import/fbx/skin.h"
#include "import/fbx/unsupported.h"

namespace tercet::detail {
namespace fbx {
namespace {

bool isUtf16(std::string_view bytes) { return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"); }

std::deque<Take> readTakes(Document& document, CurveCache& curves) {
  std::deque<Take> takes;
  for (const Object& object : document.objects()) {
    if (object.kind != "AnimationStack") continue;
    Budget(kTakeLimit).spend(takes.size() + 1);
    takes.emplace_back(object, document, curves);
  }
  return takes;
}

class SceneBuilder {
 public:
  SceneBuilder(Document& document, const std::filesystem::path& file)
      : document_(document),
        takes_(readTakes(document, curves_)),
        rig_(document, takes_),
        files_(file.parent_path(), document.warnings, toUtf8(file.stem())),
        materials_(document, files_, !file.empty()) {}

  ModelData build() && {
    warnOfUnsupported(document_, takes_);
    for (const auto& [model, node] : rig_.models()) {
      placeMesh(*model, node);
      placeLightOrCamera(*model, node);
    }
    if (const std::optional<ModelLight> ambient = readAmbientLight(document_)) {
      nodeAt(rig_.addFixed("ambient", -1, {})).light = append(data_.lights, *ambient);
    }
    writeNodes();
    data_.animations = bakeClips(document_, takes_, rig_, morphed_, data_.meshes);
    data_.linkedFiles = files_.filesRead();
    data_.warnings = document_.warnings.take();
    return std::move(data_);
  }

 private:
  // Nodes share a mesh when they agree on its geometry, its materials and its geometric transform.
  using MeshKey = std::tuple<const Object*, std::vector<const Object*>, std::array<double, 16>>;
  struct SharedMesh {
    int index = -1;  // -1 if it has no triangles
    SkinBinding skin;
    BlendShapes shapes;
  };

  template <class T>
  static int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
  }

  ModelNode& nodeAt(int node) {
    data_.nodes.resize(rig_.nodes().size());
    return data_.nodes[static_cast<std::size_t>(node)];
  }

  SharedMesh makeMesh(const Object& geometry, std::span<const Object* const> materials, const glm::dmat4& toEngine) {
    constexpr std::uint64_t kSearchesOfAGeometry = 16;
    document_.reading.spend(kSearchesOfAGeometry * (geometry.sources.size() + geometry.record->children.size()));
    std::map<const Object*, std::uint32_t> firstSlots;
    std::vector<std::uint32_t> slots(materials.size());
    for (std::uint32_t i = 0; i < slots.size(); ++i) slots[i] = firstSlots.emplace(materials[i], i).first->second;

    BuiltMesh mesh = buildMesh(geometry, toEngine, slots, cutter_, document_);
    SharedMesh shared{-1, SkinBinding(geometry, mesh, rig_, document_), BlendShapes(geometry, mesh, document_)};
    if (mesh.parts.empty()) {
      if (!mesh.polygons.points.empty())
        document_.warn("{} has vertices but no faces, and is left out", geometry.label());
      return shared;
    }
    std::vector<MeshData> parts;
    parts.reserve(mesh.parts.size());
    for (BuiltPart& part : mesh.parts) {
      if (!materials.empty()) part.data.material = materials_.get(*materials[part.slot], mesh.uvSets);
      parts.push_back(std::move(part.data));
    }
    shared.index = append(data_.meshes, std::move(parts));
    return shared;
  }

  void placeMesh(const Object& model, int node) {
    const std::vector<const Object*> geometries = model.all("Geometry", "Mesh");
    if (geometries.empty()) return;
    if (geometries.size() > 1)
      document_.warn("{} has {} meshes; only the first is read", model.label(), geometries.size());
    const glm::dmat4 toEngine = rig_.space().toEngine() * geometricPose(model).matrix();
    MeshKey key{geometries[0], model.all("Material"), {}};
    const Mat4 rounded = narrow(toEngine);
    std::copy_n(glm::value_ptr(rounded), 16, std::get<2>(key).begin());
    auto found = meshes_.find(key);
    if (found == meshes_.end())
      found = meshes_.emplace(key, makeMesh(*geometries[0], std::get<1>(key), toEngine)).first;
    const SharedMesh& mesh = found->second;
    if (mesh.index < 0) return;

    charge(mesh);
    nodeAt(node).mesh = mesh.index;
    if (!mesh.skin.empty()) {
      const int skin = append(data_.skins, mesh.skin.skinFor(node, rig_, document_));
      nodeAt(node).skin = skin;
    }
    if (mesh.shapes.targetCount() == 0) return;
    morphed_.push_back({node, &mesh.shapes});
    std::ranges::transform(mesh.shapes.savedWeights(), std::back_inserter(nodeAt(node).morphWeights),
                           [](double weight) { return narrow(weight); });
  }

  void charge(const SharedMesh& mesh) {
    deformers_.spend(mesh.skin.jointCount());
    for (const MeshData& part : data_.meshes[static_cast<std::size_t>(mesh.index)]) {
      parts_.spend(1);
      vertices_.spend(part.positions.size());
      indices_.spend(part.indices.size());
      deformers_.spend(part.morphTargets.size());
    }
  }

  // The node that points a light or camera our way: the Model's own, unless that would turn something else too.
  int aimedNode(const Object& model, int node, glm::dquat turn) {
    const Pose geometric = geometricPose(model);
    const bool alone = !model.first("Model") && !model.first("Geometry") && model.all("NodeAttribute").size() == 1;
    if (!alone || geometric.matrix() != glm::dmat4(1)) node = rig_.addFixed(model.name + ":aim", node, geometric);
    rig_.setTurn(node, turn);
    return node;
  }

  void placeLightOrCamera(const Object& model, int node) {
    const Space& space = rig_.space();
    if (const Object* attribute = model.first("NodeAttribute", "Light")) {
      const double distance = glm::length(glm::dvec3(rig_[node].world[3])) * space.unit();
      if (const std::optional<ModelLight> light = readLight(*attribute, distance, space, document_)) {
        nodeAt(aimedNode(model, node, lightTurn(space))).light = append(data_.lights, *light);
      }
    }
    if (const Object* attribute = model.first("NodeAttribute", "Camera")) {
      const Lens lens = readLens(*attribute, space, document_);
      nodeAt(aimedNode(model, node, cameraTurn(space))).camera = append(data_.cameras, lens);
    }
  }

  void writeNodes() {
    for (int index = 0; index < std::ssize(rig_.nodes()); ++index) {
      const RigNode& source = rig_[index];
      ModelNode& node = nodeAt(index);
      node.name = source.name;
      node.parent = source.parent;
      node.visible = source.visible;
      node.transform = narrow(rig_.savedPose(source));

      // Each scale may be in range and their product not.
      narrow(rig_.space().convert(source.world));
    }
  }

  Document& document_;
  CurveCache curves_;
  std::deque<Take> takes_;
  Rig rig_;
  TextureFiles files_;
  Materials materials_;
  PolygonCutter cutter_;
  std::map<MeshKey, SharedMesh> meshes_;
  std::vector<MorphedNode> morphed_;
  Budget parts_{kPartLimit}, vertices_{kVertexLimit}, indices_{kIndexLimit}, deformers_{kDeformerLimit};
  ModelData data_;
};

}  // namespace
}  // namespace fbx

bool looksLikeFbx(std::string_view bytes) {
  if (bytes.starts_with(fbx::kBinaryMagic)) return true;

  // Without the zeros of UTF-16. A text file opens with comments and then its header.
  std::string head(bytes.substr(0, 4096));
  std::erase(head, '\0');
  std::size_t at = head.find_first_not_of("\xef\xbb\xbf\xff\xfe \t\r\n");
  while (at != std::string::npos && head[at] == ';') {
    if (head.compare(at, 6, "; FBX ") == 0) return true;
    at = head.find_first_not_of(" \t\r\n", head.find_first_of("\r\n", at));
  }
  return at != std::string::npos && head.compare(at, 19, "FBXHeaderExtension:") == 0;
}

ModelData importFbx(std::span<const std::byte> bytes, const std::filesystem::path& file) {
  std::string_view raw = asText(bytes);
  const bool binary = raw.starts_with(fbx::kBinaryMagic);

  // Other text is read in place: it may be large, and names in it need not be UTF-8.
  std::string decoded;
  if (fbx::isUtf16(raw)) {
    Result<std::string> text = decodeText(bytes, toUtf8(file));
    if (!text) throw Refusal{text.error().cause, text.error().line};
    raw = decoded = std::move(text).value();
  }
  while (raw.starts_with("\xef\xbb\xbf")) raw.remove_prefix(3);

  fbx::Document document(binary ? fbx::parseBinary(raw) : fbx::parseAscii(raw), bytes.size());
  return fbx::SceneBuilder(document, file).build();
}

}  // namespace tercet::detail
