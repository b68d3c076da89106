// A Geometry's points and polygons, and the layers of values that are laid over them.
#pragma once

#include "import/fbx/document.h"

namespace tercet::detail::fbx {

struct Polygons {
  std::vector<Vec3> points{};            // converted to our space
  std::vector<std::uint32_t> corners{};  // the point at each corner
  std::vector<std::uint32_t> starts{};   // each polygon's first corner, and then the number of corners
  bool mirrored = false;                 // the conversion turned them inside out

  std::size_t count() const { return starts.size() - 1; }

  // As long as twice the polygon's area, with `positions` for the points.
  glm::dvec3 areaNormal(std::size_t polygon, std::span<const Vec3> positions) const;
};

Polygons readPolygons(const Object& geometry, const glm::dmat4& toEngine, Document& document);

// A LayerElement, in whichever mapping and reference mode.
class LayerValues {
 public:
  // `width` is the count of numbers in one value.
  LayerValues(const Object& geometry, const Record& element, std::string_view valuesName, std::string_view indexName,
              std::size_t width, Document& document);

  bool empty() const { return values_.empty(); }
  bool byEdge() const { return mapping_ == Mapping::Edge; }

  // The value of the nth point, corner, polygon or edge, or null if it has none.
  const double* at(std::size_t slot) const;

  // make(value) for each corner, or `fallback` for one without a value. Empty if the layer is.
  template <class T, class Make>
  std::vector<T> perCorner(const Polygons& polygons, T fallback, Make make) const {
    if (empty() || byEdge()) return {};
    warnIfShort(polygons);
    std::vector<T> made(polygons.corners.size(), fallback);
    for (std::size_t polygon = 0; polygon < polygons.count(); ++polygon) {
      for (std::size_t corner = polygons.starts[polygon]; corner < polygons.starts[polygon + 1]; ++corner) {
        if (const double* value = at(slotOf(polygons.corners[corner], corner, polygon))) made[corner] = make(value);
      }
    }
    return made;
  }

 private:
  enum class Mapping : std::uint8_t { Point, Corner, Polygon, Edge, AllSame };

  bool readMapping(std::string_view name);
  std::size_t slotOf(std::size_t point, std::size_t corner, std::size_t polygon) const;
  void warnIfShort(const Polygons& polygons) const;

  const Object& geometry_;
  std::string_view name_;
  Document& document_;
  Mapping mapping_ = Mapping::AllSame;
  std::size_t width_;
  std::vector<double> values_, indices_;
};

// An index from an array of doubles; `count` if it is not below `count`.
inline std::size_t indexBelow(double index, std::size_t count) {
  return index >= 0 && index < static_cast<double>(count) ? static_cast<std::size_t>(index) : count;
}

// With no negative zero, so that equal directions have equal bytes.
Vec3 unitOr(glm::dvec3 direction, Vec3 fallback);

}  // namespace tercet::detail::fbx
