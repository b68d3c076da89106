#include "import/fbx/smoothing.h"

#include <numeric>

namespace tercet::detail::fbx {
namespace {

// One polygon's side of an edge.
struct EdgeSide {
  std::uint64_t edge = 0;  // its two points
  std::uint32_t lowCorner = 0, highCorner = 0;
  std::uint32_t groups = 0;  // two sides are smooth when they share a bit
};

// One for each corner: that from it to the next.
std::vector<EdgeSide> sidesOf(const Polygons& polygons) {
  std::vector<EdgeSide> sides;
  sides.reserve(polygons.corners.size());
  for (std::size_t polygon = 0; polygon < polygons.count(); ++polygon) {
    const std::uint32_t first = polygons.starts[polygon], end = polygons.starts[polygon + 1];
    for (std::uint32_t corner = first; corner < end; ++corner) {
      std::uint32_t low = corner, high = corner + 1 < end ? corner + 1 : first;
      if (polygons.corners[low] > polygons.corners[high]) std::swap(low, high);
      sides.push_back({std::uint64_t{polygons.corners[low]} << 32 | polygons.corners[high], low, high});
    }
  }
  return sides;
}

// Sets of corners that share a normal.
class Fans {
 public:
  explicit Fans(std::size_t corners) : parents_(corners) { std::iota(parents_.begin(), parents_.end(), 0u); }

  std::uint32_t of(std::uint32_t corner) {
    while (parents_[corner] != corner) corner = parents_[corner] = parents_[parents_[corner]];
    return corner;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = of(a), second = of(b);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace

std::vector<Vec3> smoothedNormals(const Object& geometry, const Polygons& polygons, Document& document) {
  const LayerValues layer(geometry, geometry["LayerElementSmoothing"], "Smoothing", "SmoothingIndex", 1, document);
  if (layer.empty()) return {};
  const auto bits = [](const double* value) { return static_cast<std::uint32_t>(static_cast<std::int64_t>(*value)); };
  std::vector<EdgeSide> sides = sidesOf(polygons);
  const std::vector<std::uint32_t> groups = layer.perCorner(polygons, 0u, bits);
  for (std::size_t corner = 0; corner < groups.size(); ++corner) sides[corner].groups = groups[corner];
  if (layer.byEdge()) {
    // Each edge is listed once, by the corner at which one of its sides starts.
    const std::vector<double> edges = document.numbers(geometry["Edges"]);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const std::size_t corner = indexBelow(edges[edge], sides.size());
      if (corner < sides.size() && layer.at(edge)) sides[corner].groups = bits(layer.at(edge));
    }
  }

  std::ranges::stable_sort(sides, {}, &EdgeSide::edge);
  Fans fans(sides.size());
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const EdgeSide &a = sides[i - 1], &b = sides[i];
    if (a.edge != b.edge || (layer.byEdge() ? a.groups | b.groups : a.groups & b.groups) == 0) continue;
    fans.join(a.lowCorner, b.lowCorner);
    fans.join(a.highCorner, b.highCorner);
  }

  std::vector<glm::dvec3> sums(sides.size(), glm::dvec3(0));
  for (std::size_t polygon = 0; polygon < polygons.count(); ++polygon) {
    const glm::dvec3 normal = polygons.areaNormal(polygon, polygons.points);
    for (std::uint32_t i = polygons.starts[polygon]; i < polygons.starts[polygon + 1]; ++i) sums[fans.of(i)] += normal;
  }
  std::vector<Vec3> normals(sides.size());
  for (std::uint32_t corner = 0; corner < normals.size(); ++corner)
    normals[corner] = unitOr(sums[fans.of(corner)], kUp);
  return normals;
}

}  // namespace tercet::detail::fbx
