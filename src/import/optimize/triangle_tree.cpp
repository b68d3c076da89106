#include "import/optimize/triangle_tree.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kLeafTriangles = 4;

// How far along `edge`, from 0 to 1, is nearest to `offset` from its start.
double shareAlong(glm::dvec3 offset, glm::dvec3 edge) {
  const double length = glm::dot(edge, edge);
  return length > 0 ? std::clamp(glm::dot(offset, edge) / length, 0.0, 1.0) : 0;
}

}  // namespace

struct TriangleTree::Item {
  Vec3 center;
  Corners corners;
};

TriangleTree::TriangleTree(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) : branches_(1) {
  std::vector<Item> items;
  items.reserve(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size() / 3; ++i) {
    const Corners corners{indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]};
    items.push_back(
        {positions[corners[0]] / 3.0f + positions[corners[1]] / 3.0f + positions[corners[2]] / 3.0f, corners});
  }
  triangles_.reserve(items.size());
  grow(0, items, positions);
}

void TriangleTree::grow(std::size_t branch, std::span<Item> items, std::span<const Vec3> positions) {
  Aabb box;
  if (items.size() <= kLeafTriangles) {
    const auto first = static_cast<std::uint32_t>(triangles_.size());
    for (const Item& entry : items) {
      triangles_.push_back(entry.corners);
      for (const std::uint32_t corner : entry.corners) box.add(positions[corner]);
    }
    branches_[branch] = {box, first, static_cast<std::uint32_t>(items.size())};
    return;
  }
  for (const Item& entry : items) box.add(entry.center);
  const Vec3 size = box.size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const std::size_t half = items.size() / 2, first = branches_.size();
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                   [axis](const Item& a, const Item& b) { return a.center[axis] < b.center[axis]; });
  branches_.resize(first + 2);
  grow(first, items.first(half), positions);
  grow(first + 1, items.subspan(half), positions);
  const Aabb &left = branches_[first].box, &right = branches_[first + 1].box;
  branches_[branch] = {{glm::min(left.min, right.min), glm::max(left.max, right.max)},
                       static_cast<std::uint32_t>(first)};
}

// In doubles, as slivers cancel most of their digits.
Vec3 nearestShares(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
  const glm::dvec3 origin(a), p = glm::dvec3(point) - origin, u = glm::dvec3(b) - origin, v = glm::dvec3(c) - origin;
  const glm::dvec3 normal = glm::cross(u, v);
  if (const double area = glm::dot(normal, normal); area > 0) {
    const double ofB = glm::dot(glm::cross(p, v), normal) / area, ofC = glm::dot(glm::cross(u, p), normal) / area;
    if (ofB >= 0 && ofC >= 0 && ofB + ofC <= 1) return Vec3(glm::dvec3(1 - ofB - ofC, ofB, ofC));
  }
  const double across = shareAlong(p - u, v - u);
  const glm::dvec2 onEdges[] = {{shareAlong(p, u), 0}, {0, shareAlong(p, v)}, {1 - across, across}};
  const auto miss = [&](glm::dvec2 shares) {
    const glm::dvec3 gap = u * shares.x + v * shares.y - p;
    return glm::dot(gap, gap);
  };
  const glm::dvec2 best = *std::ranges::min_element(onEdges, {}, miss);
  return Vec3(glm::dvec3(1 - best.x - best.y, best.x, best.y));
}

}  // namespace tercet::detail
