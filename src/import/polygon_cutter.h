#pragma once

#include <tercet/core/math.h>

#include <cstdint>
#include <span>
#include <vector>

#include "import/import_limits.h"

namespace tercet::detail {

// As long as twice the polygon's area, and pointing to the side from which its corners run anticlockwise.
glm::dvec3 areaNormalOf(std::span<const Vec3> corners);

// Cuts one model's polygons into triangles, concave ones too. One that crosses itself still gives n - 2 triangles.
class PolygonCutter {
 public:
  // Indices into `corners`, three for each triangle, wound as the polygon is. They last until the next call.
  std::span<const std::uint32_t> cut(std::span<const Vec3> corners);

 private:
  struct Point {
    glm::dvec2 at;
    std::uint32_t before, after;
  };

  void flatten(std::span<const Vec3> corners);
  double turnAt(std::uint32_t point) const;
  bool isEar(std::uint32_t tip);
  std::uint32_t clip(std::uint32_t tip);

  std::vector<Point> ring_;
  std::vector<std::uint32_t> dents_, triangles_;
  Budget steps_{{1'000'000'000, "steps to cut concave faces into triangles; triangulate it before export"}};
};

}  // namespace tercet::detail
