#include "import/obj/obj_meshes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

#include "core/srgb.h"
#include "import/polygon_cutter.h"

namespace tercet::detail {
namespace {

// All that tells one vertex from another: its position's number, its texture coordinate's, and its normal.
using ObjVertexKey = std::array<std::uint32_t, 5>;

struct ObjVertexHash {
  std::size_t operator()(const ObjVertexKey& key) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : key) hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15;
    return static_cast<std::size_t>(hash ^ hash >> 32);
  }
};

Vec3 objDirection(glm::dvec3 vector) { return glm::length(vector) > 0 ? Vec3(glm::normalize(vector)) : Vec3(0); }

class ObjMeshBuilder {
 public:
  using Elements = std::vector<const ObjFile::Element*>;

  explicit ObjMeshBuilder(const ObjFile& file) : file_(file) {
    for (const ObjFile::Element& element : file.elements) {
      if (element.topology == Topology::Triangles && element.smoothingGroup != 0) addToSmoothNormals(element);
    }
    // Scanners write colours from 0 to 255 as well as from 0 to 1.
    const auto bright = [](Vec3 color) { return std::max({color.r, color.g, color.b}) >= 2; };
    if (std::ranges::any_of(file.colors, bright)) white_ = 255;
  }

  MeshData build(const Elements& elements) {
    part_ = {.topology = elements.front()->topology};
    vertices_ = decltype(vertices_)();  // clear() would walk the buckets of the largest part for every small one
    chooseAttributes(elements);
    for (const ObjFile::Element* element : elements) add(*element);
    return std::move(part_);
  }

 private:
  std::span<const ObjFile::Corner> cornersOf(const ObjFile::Element& element) const {
    return std::span(file_.corners).subspan(element.firstCorner, element.cornerCount);
  }

  std::span<const Vec3> outlineOf(const ObjFile::Element& element) {
    outline_.resize(element.cornerCount);
    std::ranges::transform(cornersOf(element), outline_.begin(), [&](const ObjFile::Corner& corner) {
      return file_.positions[static_cast<std::size_t>(corner.position)];
    });
    return outline_;
  }

  static std::uint64_t smoothKey(const ObjFile::Element& element, const ObjFile::Corner& corner) {
    return std::uint64_t{element.smoothingGroup} << 32 | static_cast<std::uint32_t>(corner.position);
  }

  Vec3 writtenNormal(const ObjFile::Corner& corner) const {
    return corner.normal < 0 ? Vec3(0) : objDirection(file_.normals[static_cast<std::size_t>(corner.normal)]);
  }

  // Weighted by the angle at each corner, so that it does not matter how a flat side is divided into faces.
  void addToSmoothNormals(const ObjFile::Element& face) {
    const std::span<const ObjFile::Corner> corners = cornersOf(face);
    if (std::ranges::all_of(corners, [&](const auto& corner) { return writtenNormal(corner) != Vec3(0); })) return;
    const std::span<const Vec3> outline = outlineOf(face);
    const Vec3 normal = objDirection(areaNormalOf(outline));
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const glm::dvec3 here(outline[i]);
      const Vec3 back = objDirection(glm::dvec3(outline[(i + outline.size() - 1) % outline.size()]) - here);
      const Vec3 ahead = objDirection(glm::dvec3(outline[(i + 1) % outline.size()]) - here);
      const float angle = std::atan2(glm::dot(glm::cross(ahead, back), normal), glm::dot(ahead, back));
      smoothNormals_.try_emplace(smoothKey(face, corners[i]), 0.0f).first->second +=
          normal * (angle < 0 ? angle + 2 * kPi : angle);
    }
  }

  bool hasColor(const ObjFile::Corner& corner) const {
    const auto index = static_cast<std::size_t>(corner.position);
    return index < file_.colors.size() && file_.colors[index].r >= 0;
  }

  void chooseAttributes(const Elements& elements) {
    withUvs_ = withNormals_ = withColors_ = false;
    for (const ObjFile::Element* element : elements) {
      for (const ObjFile::Corner& corner : cornersOf(*element)) {
        withUvs_ |= corner.uv >= 0;
        withNormals_ |= corner.normal >= 0 || element->smoothingGroup != 0;
        withColors_ |= hasColor(corner);
      }
    }
    withNormals_ &= part_.topology == Topology::Triangles;
  }

  void add(const ObjFile::Element& element) {
    const std::span<const Vec3> outline = outlineOf(element);
    const Vec3 flat = withNormals_ ? objDirection(areaNormalOf(outline)) : Vec3(0);
    numbers_.resize(element.cornerCount);
    std::ranges::transform(cornersOf(element), numbers_.begin(), [&](const ObjFile::Corner& corner) {
      return vertexFor(corner, withNormals_ ? normalAt(element, corner, flat) : Vec3(0));
    });

    const std::size_t before = part_.indices.size();
    if (element.topology == Topology::Triangles) {
      for (const std::uint32_t corner : cutter_.cut(outline)) part_.indices.push_back(numbers_[corner]);
    } else if (element.topology == Topology::Lines) {
      for (std::size_t i = 1; i < numbers_.size(); ++i)
        part_.indices.insert(part_.indices.end(), {numbers_[i - 1], numbers_[i]});
    } else {
      part_.indices.insert(part_.indices.end(), numbers_.begin(), numbers_.end());
    }
    indexCount_.spend(part_.indices.size() - before);
  }

  Vec3 normalAt(const ObjFile::Element& face, const ObjFile::Corner& corner, Vec3 flat) const {
    Vec3 normal = writtenNormal(corner);
    if (normal == Vec3(0) && face.smoothingGroup != 0)
      normal = objDirection(smoothNormals_.at(smoothKey(face, corner)));
    if (normal == Vec3(0)) normal = flat;
    return normal == Vec3(0) ? Vec3(0, 1, 0) : normal + Vec3(0);  // adding 0 turns -0 into 0, for the key
  }

  std::uint32_t vertexFor(const ObjFile::Corner& corner, Vec3 normal) {
    const ObjVertexKey key = {static_cast<std::uint32_t>(corner.position), static_cast<std::uint32_t>(corner.uv),
                              std::bit_cast<std::uint32_t>(normal.x), std::bit_cast<std::uint32_t>(normal.y),
                              std::bit_cast<std::uint32_t>(normal.z)};
    const auto [entry, added] = vertices_.try_emplace(key, static_cast<std::uint32_t>(part_.positions.size()));
    if (!added) return entry->second;

    vertexCount_.spend(1);
    part_.positions.push_back(file_.positions[key[0]]);
    if (withNormals_) part_.normals.push_back(normal);
    if (withUvs_) part_.uv0.push_back(corner.uv < 0 ? Vec2(0, 1) : file_.uvs[key[1]]);
    if (withColors_) part_.colors.push_back(hasColor(corner) ? linearColor(file_.colors[key[0]]) : Color{});
    return entry->second;
  }

  Color linearColor(Vec3 written) const {
    const auto linear = [this](float channel) { return decodeSrgb(std::min(channel / white_, 1.0f)); };
    return {linear(written.r), linear(written.g), linear(written.b)};
  }

  const ObjFile& file_;
  std::unordered_map<std::uint64_t, Vec3> smoothNormals_;
  float white_ = 1;
  PolygonCutter cutter_;
  Budget vertexCount_{kVertexLimit}, indexCount_{kIndexLimit};

  MeshData part_;
  std::unordered_map<ObjVertexKey, std::uint32_t, ObjVertexHash> vertices_;
  bool withUvs_ = false, withNormals_ = false, withColors_ = false;
  std::vector<Vec3> outline_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace

void addObjMeshes(const ObjFile& file, std::span<const MaterialPtr> materials, ModelData& model) {
  std::map<std::tuple<int, int, Topology>, ObjMeshBuilder::Elements> parts;
  Budget partCount(kPartLimit);
  for (const ObjFile::Element& element : file.elements) {
    const auto [entry, added] = parts.try_emplace({element.node, element.material, element.topology});
    if (added) partCount.spend(1);
    entry->second.push_back(&element);
  }

  model.nodes = file.nodes;
  ObjMeshBuilder builder(file);
  for (const auto& [key, elements] : parts) {
    const ObjFile::Element& first = *elements.front();
    ModelNode& node = model.nodes[static_cast<std::size_t>(first.node)];
    if (node.mesh < 0) {
      node.mesh = static_cast<int>(model.meshes.size());
      model.meshes.emplace_back();
    }
    MeshData& part = model.meshes.back().emplace_back(builder.build(elements));
    if (first.material >= 0) part.material = materials[static_cast<std::size_t>(first.material)];
  }
}

}  // namespace tercet::detail
