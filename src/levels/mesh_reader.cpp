// AssetReader's meshes and shapes.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "assets/animation/placement.h"
#include "assets/asset_sources.h"
#include "core/text.h"
#include "levels/asset_reader.h"
#include "levels/asset_words.h"
#include "levels/wording.h"

namespace tercet::detail {
namespace {

constexpr float kMaxMeasure = 1e9f;  // metres; bounds and volumes then stay finite
constexpr int kMaxTerrainSide = 4097;

bool hasKey(const JsonValue& value, std::string_view key) { return sameIgnoringCase(value.key, key); }

template <class Element>
void readElements(FieldReader& fields, const JsonValue* value, std::vector<Element>& out) {
  std::vector<float> numbers;
  if (!value || !fields.readArray(*value, sizeof(Element) / sizeof(float), numbers) || numbers.empty()) return;
  out.resize(numbers.size() * sizeof(float) / sizeof(Element));
  std::memcpy(static_cast<void*>(out.data()), numbers.data(), numbers.size() * sizeof(float));
}

bool withinReach(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= kMaxMeasure; });
}

// The node's mesh after its skin and morphs, in the node's own space.
std::vector<MeshData> savedPoseOf(const MeshModel& model, std::size_t node) {
  std::vector<NodePose> poses = poseNodes(model.nodes(), nullptr, 0);
  const Mat4 toNode = glm::determinant(poses[node].matrix) != 0 ? glm::inverse(poses[node].matrix) : Mat4(1);
  for (NodePose& pose : poses) pose.matrix = toNode * pose.matrix;
  poses[node].matrix = Mat4(1);
  const NodePlacement placement(model.nodes(), model.skins(), poses, node);
  std::vector<MeshData> parts;
  for (const MeshData& part : partsOf(model, model.nodes()[node]))
    placement.append(part, parts.emplace_back(MeshData{.topology = part.topology, .material = part.material}));
  return parts;
}

}  // namespace

// One number stands for all of them.
bool AssetReader::readMeasures(const JsonValue& value, std::span<float> out) {
  if (value.isNumber() || out.size() == 1) {
    if (!fields_.read(value, out[0])) return false;
    std::ranges::fill(out, float{out[0]});
  } else if (!fields_.readFloats(value, out)) {
    return false;
  }
  return (withinReach(out) && std::ranges::min(out) >= 0) || fields_.mustBe(value, "from 0 to 1e9 metres");
}

MeshPtr AssetReader::makeMesh(const JsonValue& value) {
  MeshManager& meshes = world_.meshes();
  if (value.isText()) {
    const std::string word = folded(value.text);
    if (word == "box") return meshes.box();
    if (word == "sphere") return meshes.sphere();
    if (word == "plane") return meshes.plane();
    if (word == "cylinder") return meshes.cylinder();
    if (word == "capsule") return meshes.capsule();
    const ModelPtr model = namesAFile(value, "mesh", kBuiltInMeshWords, meshes_.names) ? loadModel(value) : nullptr;
    return model ? model->merged() : nullptr;
  }
  if (!value.isObject()) {
    fields_.mustBe(value, R"(a name, a file, or an object such as {"box": [1, 2, 3]})");
    return nullptr;
  }
  constexpr std::string_view kKinds[] = {"box", "sphere", "plane", "cylinder", "capsule", "file", "terrain", "parts"};
  const JsonValue* kind = fields_.kindOf(value, "a mesh", kKinds);
  if (!kind) return nullptr;
  if (hasKey(*kind, "file")) return meshOfModel(value, *kind);
  if (hasKey(*kind, "terrain")) return makeTerrain(value, *kind);
  return hasKey(*kind, "parts") ? makeMeshFromParts(value, *kind) : makeBuiltInMesh(value, *kind);
}

MeshPtr AssetReader::makeBuiltInMesh(const JsonValue& value, const JsonValue& kind) {
  const std::string word = folded(kind.key);
  const std::string_view keys[] = {word, "segments"};
  fields_.isObject(value, "a " + word, {keys, word == "box" || word == "plane" ? 1u : 2u});
  std::int64_t given = 32;
  if (const JsonValue* count = value.find("segments")) fields_.readWhole(*count, given, 3, 1024);
  const int segments = static_cast<int>(given);

  Vec3 size(0);
  if (!readMeasures(kind, {&size.x, word == "box" ? 3u : word == "sphere" ? 1u : 2u})) return nullptr;
  MeshManager& meshes = world_.meshes();
  if (word == "box") return meshes.box(size);
  if (word == "plane") return meshes.plane(Vec2(size));
  if (word == "sphere") return meshes.sphere(size.x, segments);
  return word == "cylinder" ? meshes.cylinder(size.x, size.y, segments) : meshes.capsule(size.x, size.y, segments);
}

MeshPtr AssetReader::meshOfModel(const JsonValue& value, const JsonValue& file) {
  constexpr std::string_view kKeys[] = {"file", "mesh", "animated", "node"};
  fields_.isObject(value, "a mesh from a file", kKeys);
  const ModelPtr model = loadModel(file);
  const JsonValue* which = value.find("mesh");
  bool animated = false;
  if (const JsonValue* given = value.find("animated"); given && fields_.read(*given, animated) && animated && which)
    fields_.mistake(*given, R"(only a whole file can be "animated"; leave out "mesh")");
  if (!model) return nullptr;
  if (const JsonValue* node = value.find("node")) {
    std::int64_t index = 0;
    if (which || animated) fields_.mistake(*node, R"("node" cannot go with "mesh" or "animated")");
    if (!fields_.readWhole(*node, index, 0, static_cast<std::int64_t>(model->nodes().size()) - 1)) return nullptr;
    std::vector<MeshData> parts = savedPoseOf(*model, static_cast<std::size_t>(index));
    const auto sound = [](const MeshData& part) { return faultIn(part).empty(); };
    if (!parts.empty() && std::ranges::all_of(parts, sound)) return world_.meshes().createParts(std::move(parts));
    fields_.mustBe(*node, "a node with a mesh, whose saved pose is finite");
    return nullptr;
  }
  if (!which) return animated ? MeshPtr(model->animated()) : model->merged();
  if (!which->isText()) {
    std::int64_t index = 0;
    return fields_.readWhole(*which, index, 0, model->meshCount() - 1) ? model->mesh(static_cast<int>(index)) : nullptr;
  }
  std::vector<std::string_view> names;
  for (const ModelNode& node : model->nodes()) {
    if (node.mesh < 0) continue;
    if (sameIgnoringCase(node.name, which->text)) return model->mesh(node.mesh);
    names.emplace_back(node.name);
  }
  fields_.mistake(*which, fmt::format("{} has no node {} with a mesh.{}", inQuotes(file.text), inQuotes(which->text),
                                      advice(which->text, names, "It has")));
  return nullptr;
}

bool AssetReader::readHeightField(const JsonValue& value, const JsonValue& heights, HeightField& field,
                                  ModelSource& source) {
  const std::size_t before = fields_.mistakeCount();
  float top = 1;
  if (const JsonValue* given = value.find("height")) fields_.read(*given, top);
  const ImagePtr grey = heights.isText() ? image(heights) : nullptr;
  if (grey) {
    field = {grey->width, grey->height};
    source.file = AssetSources::fileOf(world_.materials(), grey);
  } else if (!heights.isText() && fields_.isList(heights) && !heights.items.empty()) {
    field = {static_cast<int>(heights.items[0].items.size()), static_cast<int>(heights.items.size())};
  }
  if (fields_.mistakeCount() > before) return false;
  if (std::min(field.columns, field.rows) < 2 || std::max(field.columns, field.rows) > kMaxTerrainSide) {
    return fields_.mustBe(heights,
                          fmt::format("a grey image or a list of rows, from 2 to {} each way", kMaxTerrainSide));
  }

  if (grey) {
    for (const Pixel pixel : grey->pixels)
      field.heights.push_back(static_cast<float>(pixel.r + pixel.g + pixel.b) / 765);
  } else {
    fields_.readArray(heights, static_cast<std::size_t>(field.columns), field.heights);
  }
  for (float& height : field.heights) height *= top;
  if (!withinReach(field.heights)) fields_.mustBe(heights, "within 1e9 metres");
  field.size = Vec2(field.columns - 1, field.rows - 1);
  if (const JsonValue* size = value.find("size"); size && readMeasures(*size, {&field.size.x, 2})) {
    if (std::min(field.size.x, field.size.y) < 1e-6f) fields_.mustBe(*size, "more than 0");
  }
  source.measures = {field.size.x, field.size.y, top};
  return fields_.mistakeCount() == before;
}

MeshPtr AssetReader::makeTerrain(const JsonValue& value, const JsonValue& heights) {
  constexpr std::string_view kKeys[] = {"terrain", "size", "height"};
  fields_.isObject(value, "a terrain", kKeys);
  HeightField field;
  ModelSource source{.origin = MeshOrigin::Terrain};
  if (!readHeightField(value, heights, field, source)) return nullptr;
  source.columns = field.columns;
  source.heights = field.heights;
  return AssetSources::createMesh(field.mesh(), std::move(source));
}

MeshPtr AssetReader::makeMeshFromParts(const JsonValue& value, const JsonValue& parts) {
  constexpr std::string_view kKeys[] = {"parts", "variables"};
  const std::size_t before = fields_.mistakeCount();
  fields_.isObject(value, "a mesh", kKeys);
  if (!fields_.isList(parts)) return nullptr;
  std::vector<MeshData> made;
  made.reserve(parts.items.size());
  for (const JsonValue& part : parts.items) made.push_back(readPart(part));
  const ShaderVariables variables = readVariables(value);
  return fields_.mistakeCount() == before ? world_.meshes().createParts(std::move(made), variables) : nullptr;
}

MeshData AssetReader::readPart(const JsonValue& value) {
  constexpr std::string_view kKeys[] = {"positions", "normals", "tangents", "uv0",     "uv1",
                                        "colors",    "indices", "topology", "material"};
  MeshData part;
  if (!fields_.isObject(value, "a part of a mesh", kKeys)) return part;
  const std::size_t before = fields_.mistakeCount();
  readElements(fields_, value.find("positions"), part.positions);
  readElements(fields_, value.find("normals"), part.normals);
  readElements(fields_, value.find("tangents"), part.tangents);
  readElements(fields_, value.find("uv0"), part.uv0);
  readElements(fields_, value.find("uv1"), part.uv1);
  readElements(fields_, value.find("colors"), part.colors);
  fields_.choice(value, "topology", kTopologyWords, part.topology);
  if (fields_.mistakeCount() == before) {
    if (const JsonValue* indices = value.find("indices"))
      fields_.readIndices(*indices, part.positions.size(), part.indices);
  }
  if (fields_.mistakeCount() == before) {
    if (const std::string fault = faultIn(part); !fault.empty()) fields_.mistake(value, "this part of a mesh " + fault);
  }
  if (const JsonValue* given = value.find("material")) part.material = material(*given);
  return part;
}

ShapeChoice AssetReader::makeShape(const JsonValue& value) {
  if (value.isText()) {
    if (const auto named = shapes_.named.find(folded(value.text)); named != shapes_.named.end()) return named->second;
    for (std::size_t kind = 0; kind < std::size(kFittedShapeWords); ++kind) {
      if (sameIgnoringCase(value.text, kFittedShapeWords[kind])) return {.fitted = static_cast<Shape::Kind>(kind)};
    }
    unknownName(value, "shape", kFittedShapeWords, shapes_.names);
    return {};
  }
  if (!value.isObject()) {
    fields_.mustBe(value, R"("mesh", a name, or an object such as {"box": [1, 2, 3]})");
    return {};
  }
  constexpr std::string_view kKinds[] = {"box", "sphere", "capsule", "hull", "triangles", "heightField", "shape"};
  const JsonValue* kind = fields_.kindOf(value, "a shape", kKinds);
  if (!kind) return {};
  std::vector<std::string_view> keys{kind->key, "center"};
  if (hasKey(*kind, "triangles") && kind->isList()) keys.emplace_back("indices");
  if (hasKey(*kind, "heightField")) keys.insert(keys.end(), {"size", "height"});
  fields_.isObject(value, "this shape", keys);

  const Shape made = makeShapeOfKind(value, *kind);
  Vec3 center(0);
  const JsonValue* given = value.find("center");
  return {given && fields_.read(*given, center) && made ? made.centeredAt(center) : made};
}

Shape AssetReader::makeShapeOfKind(const JsonValue& value, const JsonValue& kind) {
  Vec3 size(0);
  if (hasKey(kind, "box")) return readMeasures(kind, {&size.x, 3}) ? Shape::box(size) : Shape();
  if (hasKey(kind, "sphere")) return readMeasures(kind, {&size.x, 1}) ? Shape::sphere(size.x) : Shape();
  if (hasKey(kind, "capsule")) return readMeasures(kind, {&size.x, 2}) ? Shape::capsule(size.x, size.y) : Shape();
  if (hasKey(kind, "hull")) return makeShapeFromPoints(value, kind, Shape::Kind::ConvexHull);
  if (hasKey(kind, "triangles")) return makeShapeFromPoints(value, kind, Shape::Kind::TriangleMesh);
  if (hasKey(kind, "shape")) {
    const ShapeChoice other = shape(kind);
    if (other.fitted) fields_.mustBe(kind, R"(the name of a shape in "shapes" that has a size of its own)");
    return other.shape;
  }
  HeightField field;
  ModelSource unused;
  return readHeightField(value, kind, field, unused) ? Shape::heightField(std::move(field)) : Shape();
}

Shape AssetReader::makeShapeFromPoints(const JsonValue& value, const JsonValue& points, Shape::Kind kind) {
  if (!points.isList()) {
    const MeshPtr source = mesh(points);
    return source ? fitted_.of(source, kind) : Shape();
  }
  const std::size_t before = fields_.mistakeCount();
  std::vector<Vec3> corners;
  readElements(fields_, &points, corners);
  if (fields_.mistakeCount() > before) return {};
  if (corners.empty() || !withinReach({&corners[0].x, corners.size() * 3})) {
    fields_.mustBe(points, "one point or more, within 1e9 metres");
    return {};
  }
  if (kind == Shape::Kind::ConvexHull) return Shape::convexHull(corners);

  std::vector<std::uint32_t> indices;
  const JsonValue* given = value.find("indices");
  if (given && !fields_.readIndices(*given, corners.size(), indices)) return {};
  for (std::uint32_t i = 0; !given && i < corners.size(); ++i) indices.push_back(i);
  if (indices.size() % 3 == 0) return Shape::triangleMesh(corners, indices);
  fields_.mistake(given ? *given : points, fmt::format("{} corners do not make whole triangles", indices.size()));
  return {};
}

}  // namespace tercet::detail
