#include "import/fbx/polygons.h"

#include <cmath>

#include "import/fbx/space.h"

namespace tercet::detail::fbx {

glm::dvec3 Polygons::areaNormal(std::size_t polygon, std::span<const Vec3> positions) const {
  const glm::dvec3 origin(positions[corners[starts[polygon]]]);
  glm::dvec3 sum(0);
  for (std::size_t i = std::size_t{starts[polygon]} + 2; i < starts[polygon + 1]; ++i) {
    sum += glm::cross(glm::dvec3(positions[corners[i - 1]]) - origin, glm::dvec3(positions[corners[i]]) - origin);
  }
  return mirrored ? -sum : sum;
}

Polygons readPolygons(const Object& geometry, const glm::dmat4& toEngine, Document& document) {
  Polygons polygons{.mirrored = glm::determinant(glm::dmat3(toEngine)) < 0};
  const std::vector<double> xyz = document.finiteNumbers(geometry["Vertices"]);
  if (xyz.size() % 3 != 0) {
    refuseAt(geometry["Vertices"], "{} has {} coordinates, which is not a multiple of 3", geometry.label(), xyz.size());
  }
  polygons.points.reserve(xyz.size() / 3);
  for (std::size_t i = 0; i < xyz.size(); i += 3) {
    polygons.points.push_back(narrow(glm::dvec3(toEngine * glm::dvec4(xyz[i], xyz[i + 1], xyz[i + 2], 1))));
  }

  // A polygon's last index is written as its complement.
  const Record& list = geometry["PolygonVertexIndex"];
  const std::vector<double> indices = document.numbers(list);
  polygons.corners.reserve(indices.size());
  polygons.starts.push_back(0);
  for (const double written : indices) {
    const double index = written < 0 ? -written - 1 : written;
    const std::size_t point = indexBelow(index, polygons.points.size());
    if (point == polygons.points.size()) {
      refuseAt(list, "{} has the index {} but only {} vertices", geometry.label(), index, point);
    }
    polygons.corners.push_back(static_cast<std::uint32_t>(point));
    if (written < 0 || polygons.corners.size() == indices.size()) {
      polygons.starts.push_back(static_cast<std::uint32_t>(polygons.corners.size()));
    }
  }
  return polygons;
}

LayerValues::LayerValues(const Object& geometry, const Record& element, std::string_view valuesName,
                         std::string_view indexName, std::size_t width, Document& document)
    : geometry_(geometry), name_(valuesName), document_(document), width_(width) {
  document.reading.spend(element.children.size());
  if (!element || !readMapping(element["MappingInformationType"].text())) return;
  values_ = document.numbers(element[valuesName]);
  if (!indexName.empty() && element["ReferenceInformationType"].text().starts_with("Index")) {
    indices_ = document.numbers(element[indexName]);
  }

  // Modelling programs write NaN for the normals and tangents of faces with no area.
  bool wild = false;
  for (double& value : values_) {
    if (std::abs(value) <= 1e15) continue;
    wild = true;
    value = 0;
  }
  if (wild) document.warn("{} has NaN or infinite {}; they are read as 0", geometry.label(), name_);
  const std::size_t count = values_.size() / width;
  if (std::ranges::any_of(indices_,
                          [count](double index) { return index != -1 && indexBelow(index, count) == count; })) {
    document.warn("{} has an index beyond its {}", geometry.label(), name_);
  }
}

bool LayerValues::readMapping(std::string_view name) {
  constexpr std::pair<std::string_view, Mapping> kMappings[] = {
      {"ByPolygonVertex", Mapping::Corner}, {"ByVertice", Mapping::Point},   {"ByVertex", Mapping::Point},
      {"ByControlPoint", Mapping::Point},   {"ByPolygon", Mapping::Polygon}, {"ByEdge", Mapping::Edge},
      {"AllSame", Mapping::AllSame}};
  for (const auto& [word, mapping] : kMappings) {
    if (word != name || (mapping == Mapping::Edge && name_ != "Smoothing")) continue;
    mapping_ = mapping;
    return true;
  }
  if (name != "NoMappingInformation") {
    document_.warn("{} has {} mapped as \"{}\", which is not read", geometry_.label(), name_, excerpt(cleanText(name)));
  }
  return false;
}

std::size_t LayerValues::slotOf(std::size_t point, std::size_t corner, std::size_t polygon) const {
  if (mapping_ == Mapping::Corner) return corner;
  if (mapping_ == Mapping::Point) return point;
  return mapping_ == Mapping::Polygon ? polygon : 0;
}

const double* LayerValues::at(std::size_t slot) const {
  const std::size_t count = values_.size() / width_;
  if (!indices_.empty()) slot = slot < indices_.size() ? indexBelow(indices_[slot], count) : count;
  return slot < count ? &values_[slot * width_] : nullptr;
}

void LayerValues::warnIfShort(const Polygons& polygons) const {
  const std::size_t slots = indices_.empty() ? values_.size() / width_ : indices_.size();
  if (slots < slotOf(polygons.points.size(), polygons.corners.size(), polygons.count())) {
    document_.warn("{} has too few {} for its polygons", geometry_.label(), name_);
  }
}

Vec3 unitOr(glm::dvec3 direction, Vec3 fallback) {
  const double length = glm::length(direction);
  return length > 1e-150 && std::isfinite(length) ? Vec3(direction / length) + 0.0f : fallback;
}

}  // namespace tercet::detail::fbx
