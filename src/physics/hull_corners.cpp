#include "physics/hull_corners.h"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>

namespace tercet::detail {

std::vector<Vec3> hullCorners(std::span<const Vec3> points) {
  // Bullet rounds to a grid that fits the points, so fewer points can give fewer corners again. Going on until none
  // is lost makes the hull of a hull the same hull, which a saved level needs.
  std::vector<Vec3> corners(points.begin(), points.end());
  while (corners.size() > 4) {
    btConvexHullComputer hull;
    hull.compute(&corners[0].x, sizeof(Vec3), static_cast<int>(corners.size()), 0, 0);
    std::vector<bool> isCorner(corners.size());
    for (int i = 0; i < hull.original_vertex_index.size(); ++i)
      isCorner[static_cast<std::size_t>(hull.original_vertex_index[i])] = true;

    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (isCorner[i]) kept.push_back(corners[i]);
    }
    if (kept.empty() || kept.size() == corners.size()) break;
    corners = std::move(kept);
  }
  return corners;
}

std::vector<Vec3> hullEdges(std::span<const Vec3> points) {
  std::vector<Vec3> ends;
  if (points.empty()) return ends;
  btConvexHullComputer hull;
  hull.compute(&points[0].x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
  for (int i = 0; i < hull.edges.size(); ++i) {
    const int from = hull.edges[i].getSourceVertex(), to = hull.edges[i].getTargetVertex();
    if (from > to) continue;  // each is listed both ways
    for (const int end : {from, to}) ends.push_back(points[static_cast<std::size_t>(hull.original_vertex_index[end])]);
  }
  return ends;
}

}  // namespace tercet::detail
