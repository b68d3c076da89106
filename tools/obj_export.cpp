#include "obj_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <iterator>
#include <map>
#include <set>

namespace tercet::tool {
namespace {

// OBJ has no quoting, so a name cannot hold a space, a comment or a continuation.
std::string objWord(std::string name, std::string_view ifEmpty) {
  const auto special = [](unsigned char c) { return c <= ' ' || c == 127 || c == '#' || c == '\\'; };
  std::replace_if(name.begin(), name.end(), special, '_');
  return name.empty() ? std::string(ifEmpty) : name;
}

// OBJ has one set of coordinates, from the bottom left, so they are those of the colour map as it is placed.
std::vector<Vec2> objCoordinates(const MeshData& part) {
  const TextureMap map = part.material && part.material->colorMap.image ? part.material->colorMap : TextureMap();
  std::vector<Vec2> uvs = map.uvSet == 1 && !part.uv1.empty() ? part.uv1 : part.uv0;
  const float sine = std::sin(map.rotation), cosine = std::cos(map.rotation);
  for (Vec2& uv : uvs) {
    uv *= map.scale;
    uv = Vec2(cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x) + map.offset;
    uv.y = 1 - uv.y;
  }
  return uvs;
}

// Floats are written in their shortest form that reads back exactly.
class ObjWriter {
 public:
  explicit ObjWriter(const std::string& stem) : stem_(objWord(stem, "model")), result_{.libraryName = stem_ + ".mtl"} {
    write(result_.obj, "# Metres, +Y up\nmtllib {}\n", result_.libraryName);
  }

  void addObject(const std::string& name, const std::vector<MeshData>& parts) {
    write(result_.obj, "o {}\n", objWord(name, "node"));
    for (const MeshData& part : parts) {
      const std::vector<Vec2> uvs = objCoordinates(part);
      addVertices(part, uvs);
      write(result_.obj, "usemtl {}\n", nameOf(part.material));
      addElements(part, !uvs.empty());
      positions_ += part.positions.size();
      uvs_ += uvs.size();
      normals_ += part.normals.size();
    }
  }

  ObjExport take() { return std::move(result_); }

 private:
  template <class... Args>
  static void write(std::string& text, fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Args>(args)...);
  }

  void addVertices(const MeshData& part, const std::vector<Vec2>& uvs) {
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
      write(result_.obj, "v {} {} {}", part.positions[i].x, part.positions[i].y, part.positions[i].z);
      if (!part.colors.empty()) {
        const Vec3 shown = glm::convertLinearToSRGB(Vec3(part.colors[i].rgba()));
        write(result_.obj, " {:.5f} {:.5f} {:.5f}", shown.x, shown.y, shown.z);
      }
      result_.obj += '\n';
    }
    for (const Vec2& uv : uvs) write(result_.obj, "vt {} {}\n", uv.x, uv.y);
    for (const Vec3& normal : part.normals) write(result_.obj, "vn {} {} {}\n", normal.x, normal.y, normal.z);
  }

  void addElements(const MeshData& part, bool hasUvs) {
    const std::size_t corners = part.topology == Topology::Triangles ? 3 : part.topology == Topology::Lines ? 2 : 1;
    const bool withUvs = hasUvs && corners > 1, withNormals = !part.normals.empty() && corners == 3;
    for (std::size_t i = 0; i < part.indexCount(); ++i) {
      if (i % corners == 0) result_.obj += "plf"[corners - 1];
      const std::size_t number = 1 + (part.indices.empty() ? i : part.indices[i]);
      write(result_.obj, " {}", positions_ + number);
      if (withUvs) write(result_.obj, "/{}", uvs_ + number);
      if (withNormals) write(result_.obj, "{}/{}", withUvs ? "" : "/", normals_ + number);
      if (i % corners == corners - 1) result_.obj += '\n';
    }
  }

  const std::string& nameOf(const MaterialPtr& material) {
    std::string& name = materials_[material];
    if (!name.empty()) return name;
    name = objWord(material ? material->name : "", "material");
    while (!taken_.insert(name).second) write(name, "_{}", materials_.size());
    addMaterial(name, material ? *material : Material());
    return name;
  }

  void addMaterial(const std::string& name, const Material& m) {
    std::string& text = result_.library;
    const float gloss = 1 - std::clamp(m.roughness, 0.0f, 1.0f);
    write(text, "newmtl {}\nKd {} {} {}\n", name, m.color.r, m.color.g, m.color.b);
    write(text, "Ks {0} {0} {0}\nNs {1}\n", m.specular / 2, 1000 * gloss * gloss);  // as Blender reads them
    write(text, "Ke {} {} {}\nPr {}\nPm {}\n", m.emissive.r, m.emissive.g, m.emissive.b, m.roughness, m.metallic);
    write(text, "d {}\nillum {}\n", m.alphaMode == AlphaMode::Opaque ? 1 : m.color.a, m.unlit ? 0 : 2);
    for (const auto& [key, map] :
         {std::pair{"map_Kd", &m.colorMap}, {"map_Ke", &m.emissiveMap}, {"norm", &m.normalMap}}) {
      if (map->image) write(text, "{} {}\n", key, fileOf(map->image));
    }
    text += '\n';
  }

  const std::string& fileOf(const ImagePtr& image) {
    std::string& name = images_[image];
    if (name.empty()) {
      name = fmt::format("{}_texture{}.png", stem_, result_.textures.size());
      result_.textures.push_back({name, image});
    }
    return name;
  }

  std::string stem_;
  ObjExport result_;
  std::size_t positions_ = 0, uvs_ = 0, normals_ = 0;  // written so far
  std::map<MaterialPtr, std::string> materials_;
  std::set<std::string> taken_;
  std::map<ImagePtr, std::string> images_;
};

}  // namespace

ObjExport exportObj(const detail::ModelData& model, const std::vector<detail::PlacedMesh>& placed,
                    const std::string& stem) {
  ObjWriter writer(stem);
  for (const detail::PlacedMesh& mesh : placed) {
    writer.addObject(model.nodes[static_cast<std::size_t>(mesh.node)].name, mesh.parts);
  }
  return writer.take();
}

}  // namespace tercet::tool
