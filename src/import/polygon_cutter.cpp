#include "import/polygon_cutter.h"

#include <algorithm>

namespace tercet::detail {
namespace {

// Positive when `c` lies to the left of the line from `a` to `b`.
double sideOfEdge(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

}  // namespace

glm::dvec3 areaNormalOf(std::span<const Vec3> corners) {
  glm::dvec3 sum(0);
  const glm::dvec3 origin(corners.front());
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += glm::cross(glm::dvec3(corners[i - 1]) - origin, glm::dvec3(corners[i]) - origin);
  }
  return sum;
}

std::span<const std::uint32_t> PolygonCutter::cut(std::span<const Vec3> corners) {
  if (corners.size() == 3) return triangles_ = {0, 1, 2};
  triangles_.clear();
  flatten(corners);
  dents_.clear();
  for (std::uint32_t point = 0; point < ring_.size(); ++point) {
    if (turnAt(point) <= 0) dents_.push_back(point);
  }

  std::uint32_t tip = 1;
  for (std::size_t left = ring_.size(); left >= 3; --left) {
    // With no ear after a whole round, what is left is flat or crosses itself, and any corner will do.
    for (std::size_t tried = 0; left > 3 && tried < left && !isEar(tip); ++tried) tip = ring_[tip].after;
    tip = clip(tip);
  }
  return triangles_;
}

// Drops the axis that the polygon faces most, so that it runs anticlockwise in the other two.
void PolygonCutter::flatten(std::span<const Vec3> corners) {
  const glm::dvec3 normal = areaNormalOf(corners), size = glm::abs(normal);
  const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
  int across = (axis + 1) % 3, up = (axis + 2) % 3;
  if (normal[axis] < 0) std::swap(across, up);

  const auto count = static_cast<std::uint32_t>(corners.size());
  ring_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    ring_[i] = {glm::dvec2(corners[i][across], corners[i][up]), (i + count - 1) % count, (i + 1) % count};
  }
}

double PolygonCutter::turnAt(std::uint32_t point) const {
  return sideOfEdge(ring_[ring_[point].before].at, ring_[point].at, ring_[ring_[point].after].at);
}

// If any corner lies inside the triangle then a dent does, so only dents are tried.
bool PolygonCutter::isEar(std::uint32_t tip) {
  steps_.spend(1);
  if (turnAt(tip) <= 0) return false;
  steps_.spend(dents_.size());
  const glm::dvec2 a = ring_[ring_[tip].before].at, b = ring_[tip].at, c = ring_[ring_[tip].after].at;
  return std::ranges::none_of(dents_, [&](std::uint32_t dent) {
    const glm::dvec2 p = ring_[dent].at;
    // The seam that leads to a hole passes through each of its ends twice.
    if (p == a || p == b || p == c) return false;
    return sideOfEdge(a, b, p) >= 0 && sideOfEdge(b, c, p) >= 0 && sideOfEdge(c, a, p) >= 0;
  });
}

std::uint32_t PolygonCutter::clip(std::uint32_t tip) {
  const std::uint32_t before = ring_[tip].before, after = ring_[tip].after;
  triangles_.insert(triangles_.end(), {before, tip, after});
  ring_[before].after = after;
  ring_[after].before = before;
  steps_.spend(dents_.size());
  std::erase_if(dents_, [&](std::uint32_t dent) {
    return dent == tip || ((dent == before || dent == after) && turnAt(dent) > 0);
  });
  return after;
}

}  // namespace tercet::detail
