#include "import/obj/obj.h"

#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "import/import_limits.h"
#include "import/obj/mtl.h"
#include "import/obj/obj_meshes.h"

namespace tercet::detail {
namespace {

// The format has no units, but Maya names its own in a comment on the first line.
void warnOfMayaUnits(std::string_view text, Warnings& warnings) {
  constexpr std::string_view kStart = "# This file uses ";
  if (!text.starts_with(kStart)) return;
  text.remove_prefix(kStart.size());
  const std::string_view unit = text.substr(0, text.find_first_of(" \n"));
  if (unit == "meters" || !text.substr(unit.size()).starts_with(" as units")) return;
  warnings.add(fmt::format(
      "line 1: a comment speaks of {}, but an OBJ's numbers are taken as metres; FBX keeps its units", excerpt(unit)));
}

// A scan may be vertices alone.
void showEveryVertex(ObjFile& file, const std::string& name) {
  file.nodes = {{.name = name}};
  file.elements = {{.topology = Topology::Points, .cornerCount = static_cast<std::uint32_t>(file.positions.size())}};
  file.corners.resize(file.positions.size());
  std::ranges::generate(file.corners, [next = 0]() mutable { return ObjFile::Corner{next++}; });
}

ObjFile parseObjBytes(std::span<const std::byte> bytes, const std::string& name, Warnings& warnings) {
  const Result<std::string> text = decodeText(bytes, name);
  if (!text) throw Refusal{text.error().cause, text.error().line};
  warnOfMayaUnits(text.value(), warnings);
  ObjFile file = parseObj(text.value(), name, warnings);
  if (!file.elements.empty()) return file;

  if (file.freeForm) refuse("has only free-form curves and surfaces (NURBS); convert them to polygons");
  if (file.positions.empty()) refuse("has no vertices, so it is not an OBJ model");
  warnings.add("has no faces, so its vertices are shown as points");
  showEveryVertex(file, name);
  return file;
}

}  // namespace

ModelData importObj(std::span<const std::byte> bytes, const std::filesystem::path& file) {
  Warnings warnings;
  const ObjFile parsed = parseObjBytes(bytes, toUtf8(file.stem()), warnings);
  ObjMaterials materials = readObjMaterials(parsed, file, warnings);

  ModelData model;
  addObjMeshes(parsed, materials.materials, model);
  model.linkedFiles = std::move(materials.filesRead);
  model.warnings = warnings.take();
  return model;
}

}  // namespace tercet::detail
