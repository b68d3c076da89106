#include "import/fbx/mesh.h"

#include <meshoptimizer.h>

#include <cmath>

#include "core/srgb.h"
#include "import/fbx/smoothing.h"

namespace tercet::detail::fbx {
namespace {

constexpr std::uint32_t kUnmade = ~0u;

// Each array is empty, or has a value for every corner.
struct CornerValues {
  std::vector<Vec4> tangents{};
  std::vector<Vec2> uv[2]{};
  std::vector<Color> colors{};
  std::vector<std::uint32_t> slots{};
};

// Equal numbers for the corners that are equal in every array.
template <class... T>
std::vector<std::uint32_t> weld(const std::vector<std::uint32_t>& points, const std::vector<T>&... arrays) {
  std::vector<meshopt_Stream> streams{{points.data(), sizeof(std::uint32_t), sizeof(std::uint32_t)},
                                      {arrays.empty() ? nullptr : arrays.data(), sizeof(T), sizeof(T)}...};
  std::erase_if(streams, [](const meshopt_Stream& stream) { return stream.data == nullptr; });
  if (streams.size() <= 1) return points;

  // The library wants whole triangles of indices, though here they are only a list.
  std::vector<std::uint32_t> order((points.size() + 2) / 3 * 3), numbers(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) order[i] = i;
  meshopt_generateVertexRemapMulti(numbers.data(), order.data(), order.size(), points.size(), streams.data(),
                                   streams.size());
  return numbers;
}

std::vector<Vec3> readDirections(const Object& geometry, std::string_view element, const std::string& name,
                                 const glm::dmat3& transform, const Polygons& polygons, Document& document) {
  const Record& layer = geometry[element];
  const std::string plural = name + "s";
  const std::string indexName = layer[name + "Index"] ? name + "Index" : plural + "Index";
  return LayerValues(geometry, layer, plural, indexName, 3, document)
      .perCorner(polygons, Vec3(0),
                 [&](const double* v) { return unitOr(transform * glm::dvec3(v[0], v[1], v[2]), Vec3(0)); });
}

std::vector<Vec3> readNormals(const Object& geometry, const BuiltMesh& mesh, Document& document) {
  const Polygons& polygons = mesh.polygons;
  std::vector<Vec3> normals =
      readDirections(geometry, "LayerElementNormal", "Normal", normalTransform(mesh.toEngine), polygons, document);
  if (normals.empty()) return smoothedNormals(geometry, polygons, document);
  for (std::size_t polygon = 0; polygon < polygons.count(); ++polygon) {
    const auto own =
        std::span(normals).subspan(polygons.starts[polygon], polygons.starts[polygon + 1] - polygons.starts[polygon]);
    if (std::ranges::find(own, Vec3(0)) == own.end()) continue;
    std::ranges::replace(own, Vec3(0), unitOr(polygons.areaNormal(polygon, polygons.points), kUp));
  }
  return normals;
}

// Without binormals their handedness is unknown, and the shader does better to work tangents out itself.
std::vector<Vec4> readTangents(const Object& geometry, const BuiltMesh& mesh, Document& document) {
  const glm::dmat3 axes(mesh.toEngine);
  const auto along = readDirections(geometry, "LayerElementTangent", "Tangent", axes, mesh.polygons, document);
  const auto across = readDirections(geometry, "LayerElementBinormal", "Binormal", axes, mesh.polygons, document);
  if (along.empty() || across.empty() || mesh.cornerNormals.empty()) return {};
  std::vector<Vec4> tangents(along.size());
  for (std::size_t i = 0; i < tangents.size(); ++i) {
    const bool flipped = glm::dot(glm::cross(mesh.cornerNormals[i], along[i]), across[i]) < 0;
    tangents[i] = Vec4(along[i] == Vec3(0) ? kRight : along[i], flipped ? -1 : 1);
  }
  return tangents;
}

std::vector<Color> readColors(const Object& geometry, const Polygons& polygons, Document& document) {
  const bool srgb = document.author() == Author::Blender;
  const auto linear = [srgb](double value) {
    value = std::clamp(value, 0.0, 1e4);
    if (srgb) value = decodeSrgb(value);
    return static_cast<float>(value);
  };
  const LayerValues layer(geometry, geometry["LayerElementColor"], "Colors", "ColorIndex", 4, document);
  return layer.perCorner(polygons, Color{}, [&](const double* v) {
    return Color{linear(v[0]), linear(v[1]), linear(v[2]), static_cast<float>(std::clamp(v[3], 0.0, 1.0))};
  });
}

void readUvSets(const Object& geometry, BuiltMesh& mesh, CornerValues& values, Document& document) {
  for (const Record& element : geometry.record->children) {
    if (element.name != "LayerElementUV") continue;
    const std::size_t set = mesh.uvSets.size();
    mesh.uvSets.push_back(element["Name"].text());
    if (set >= 2) continue;
    values.uv[set] = LayerValues(geometry, element, "UV", "UVIndex", 2, document)
                         .perCorner(mesh.polygons, Vec2(0, 1), [](const double* v) { return Vec2(v[0], 1 - v[1]); });
  }
  if (mesh.uvSets.size() > 2)
    document.warn("{} has {} UV sets; only two are read", geometry.label(), mesh.uvSets.size());
}

std::vector<std::uint32_t> readSlots(const Object& geometry, const Polygons& polygons,
                                     std::span<const std::uint32_t> slots, Document& document) {
  if (slots.size() < 2) return {};
  bool stray = false;
  const LayerValues layer(geometry, geometry["LayerElementMaterial"], "Materials", "", 1, document);
  std::vector<std::uint32_t> chosen = layer.perCorner(polygons, 0u, [&](const double* v) {
    const std::size_t slot = indexBelow(*v, slots.size());
    stray |= slot == slots.size() && *v >= 0;
    return slot < slots.size() ? slots[slot] : 0;
  });
  if (stray) document.warn("{} has polygons whose material is missing; they take its first", geometry.label());
  return chosen;
}

// Fills each part's indices, and the corner that stands for each of its vertices.
void cutIntoParts(const Object& geometry, BuiltMesh& mesh, const CornerValues& values, PolygonCutter& cutter,
                  Document& document) {
  const Polygons& polygons = mesh.polygons;
  const std::vector<std::uint32_t> welded = weld(polygons.corners, mesh.cornerNormals, values.tangents, values.uv[0],
                                                 values.uv[1], values.colors, values.slots);
  std::vector<std::uint32_t> vertexOf(std::max(welded.size(), polygons.points.size()), kUnmade);
  std::map<std::uint32_t, BuiltPart> parts;
  std::vector<Vec3> outline;
  bool slivers = false;
  for (std::size_t polygon = 0; polygon < polygons.count(); ++polygon) {
    const std::uint32_t first = polygons.starts[polygon], size = polygons.starts[polygon + 1] - first;
    slivers |= size < 3;
    if (size < 3) continue;
    const auto cornerAt = [&](std::uint32_t i) { return first + (polygons.mirrored && i > 0 ? size - i : i); };
    outline.resize(size);
    for (std::uint32_t i = 0; i < size; ++i) outline[i] = polygons.points[polygons.corners[cornerAt(i)]];

    BuiltPart& part = parts[values.slots.empty() ? 0 : values.slots[first]];
    for (const std::uint32_t i : cutter.cut(outline)) {
      // Materials mapped by corner could put one vertex in two parts.
      std::uint32_t& vertex = vertexOf[welded[cornerAt(i)]];
      if (vertex >= part.corners.size() || welded[part.corners[vertex]] != welded[cornerAt(i)]) {
        vertex = static_cast<std::uint32_t>(part.corners.size());
        part.corners.push_back(cornerAt(i));
      }
      part.data.indices.push_back(vertex);
    }
  }
  if (slivers) document.warn("{} has polygons of fewer than three corners, which are left out", geometry.label());
  mesh.parts.reserve(parts.size());
  for (auto& [slot, part] : parts) mesh.parts.emplace_back(std::move(part)).slot = slot;
}

template <class T>
std::vector<T> gathered(const std::vector<T>& values, const std::vector<std::uint32_t>& indices) {
  std::vector<T> picked(values.empty() ? 0 : indices.size());
  for (std::size_t i = 0; i < picked.size(); ++i) picked[i] = values[indices[i]];
  return picked;
}

}  // namespace

BuiltMesh buildMesh(const Object& geometry, const glm::dmat4& toEngine, std::span<const std::uint32_t> slots,
                    PolygonCutter& cutter, Document& document) {
  BuiltMesh mesh{.toEngine = toEngine, .polygons = readPolygons(geometry, toEngine, document)};
  if (mesh.polygons.corners.empty()) return mesh;
  mesh.cornerNormals = readNormals(geometry, mesh, document);
  CornerValues values;
  values.tangents = readTangents(geometry, mesh, document);
  values.colors = readColors(geometry, mesh.polygons, document);
  values.slots = readSlots(geometry, mesh.polygons, slots, document);
  readUvSets(geometry, mesh, values, document);

  cutIntoParts(geometry, mesh, values, cutter, document);
  for (BuiltPart& part : mesh.parts) {
    part.data.positions = gathered(mesh.polygons.points, gathered(mesh.polygons.corners, part.corners));
    part.data.normals = gathered(mesh.cornerNormals, part.corners);
    part.data.tangents = gathered(values.tangents, part.corners);
    part.data.uv0 = gathered(values.uv[0], part.corners);
    part.data.uv1 = gathered(values.uv[1], part.corners);
    part.data.colors = gathered(values.colors, part.corners);
  }
  return mesh;
}

std::vector<std::uint32_t> normalGroups(const BuiltMesh& mesh) {
  return weld(mesh.polygons.corners, mesh.cornerNormals);
}

glm::dmat3 normalTransform(const glm::dmat4& transform) {
  const glm::dmat3 axes(transform);
  const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
  return glm::determinant(axes) < 0 ? -cofactors : cofactors;
}

}  // namespace tercet::detail::fbx
