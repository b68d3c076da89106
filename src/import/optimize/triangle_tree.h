#pragma once

#include <tercet/core/bounds.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tercet::detail {

using Corners = std::array<std::uint32_t, 3>;

// Boxes round triangles, for finding those near a point.
class TriangleTree {
 public:
  TriangleTree(std::span<const Vec3> positions, std::span<const std::uint32_t> indices);

  // Neighbours are mostly close together.
  std::span<const Corners> triangles() const { return triangles_; }

  // The least cost(triangle), which is never below the triangle's distance from `point`; or any cost that is no more
  // than `enough`. The search starts at the triangle `hint`, and leaves its answer there for the next.
  template <class Cost>
  float leastCost(Vec3 point, float enough, std::uint32_t& hint, const Cost& cost) const {
    float least = cost(triangles_[hint]);
    std::array<std::uint32_t, 64> waiting;  // halving cannot make the tree half so deep
    waiting[0] = 0;
    for (std::size_t depth = 1; depth > 0 && least > enough;) {
      const Branch& branch = branches_[waiting[--depth]];
      if (gapSquared(branch.box, point) >= least * least) continue;
      if (branch.count == 0) {
        const std::uint32_t a = branch.first, b = a + 1;
        const bool aIsNearer = gapSquared(branches_[a].box, point) <= gapSquared(branches_[b].box, point);
        waiting[depth++] = aIsNearer ? b : a;
        waiting[depth++] = aIsNearer ? a : b;
      }
      for (std::uint32_t i = branch.first; i < branch.first + branch.count && least > enough; ++i) {
        const float candidate = cost(triangles_[i]);
        if (candidate < least) hint = i;
        least = std::min(least, candidate);
      }
    }
    return least;
  }

 private:
  // With a count, it holds those triangles from `first`; without, the branches `first` and `first + 1`.
  struct Branch {
    Aabb box{};
    std::uint32_t first = 0, count = 0;
  };

  static float gapSquared(const Aabb& box, Vec3 point) {
    const Vec3 gap = glm::max(glm::max(box.min - point, point - box.max), Vec3(0));
    return glm::dot(gap, gap);
  }

  struct Item;
  void grow(std::size_t branch, std::span<Item> items, std::span<const Vec3> positions);

  std::vector<Corners> triangles_;
  std::vector<Branch> branches_;
};

// The shares of a, b and c in the triangle's nearest point to `point`.
Vec3 nearestShares(Vec3 point, Vec3 a, Vec3 b, Vec3 c);

}  // namespace tercet::detail
