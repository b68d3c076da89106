#pragma once

#include <tercet/core/bounds.h>

#include <cstdint>
#include <span>
#include <vector>

#include "core/column.h"
#include "core/slab.h"

namespace tercet::detail {

// What a partition keeps for each id.
struct PlacedBox {
  Aabb box;
  std::uint32_t home = kNone;  // the partition's node that lists it
  std::uint32_t index = 0;     // its place in that list
};

// A cube that moves in a straight line.
struct MovingCube {
  Vec3 center;
  float halfSide;
  Vec3 step;
  std::uint32_t id;
};

enum class Side : std::uint8_t { Outside, Crossing, Inside };

// Tests a box against all of a frustum's planes at once, one plane to a SIMD lane.
// The answers equal those of Frustum::touches and Frustum::contains, bit for bit, at every SIMD width.
class FrustumFilter {
 public:
  // The last two lanes are planes that everything passes.
  struct alignas(32) Lanes {
    float x[8]{}, y[8]{}, z[8]{}, offset[8]{};
  };

  explicit FrustumFilter(const Frustum& frustum);

  Side classify(const Aabb& box) const;

  // One bit for each of up to 64 ids: whether its box touches the frustum.
  std::uint64_t touching(std::span<const std::uint32_t> ids, const Column<PlacedBox>& boxes) const;

  // Appends to `out` those of `ids` whose boxes touch the frustum.
  void appendTouching(std::span<const std::uint32_t> ids, const Column<PlacedBox>& boxes,
                      std::vector<std::uint32_t>& out) const;

  // The same for cubes, once they have gone `steps` on.
  void appendTouching(std::span<const MovingCube> cubes, float steps, std::vector<std::uint32_t>& out) const;

 private:
  Lanes lanes_;
};

// The same questions for a region, so that one traversal serves both queries.
class RegionFilter {
 public:
  explicit RegionFilter(const Aabb& region) : region_(region) {}

  Side classify(const Aabb& box) const {
    return !region_.overlaps(box) ? Side::Outside : region_.contains(box) ? Side::Inside : Side::Crossing;
  }

  std::uint64_t touching(std::span<const std::uint32_t> ids, const Column<PlacedBox>& boxes) const {
    std::uint64_t bits = 0;
    for (std::size_t i = ids.size(); i-- > 0;) bits = 2 * bits + region_.overlaps(boxes[ids[i]].box);
    return bits;
  }

  void appendTouching(std::span<const std::uint32_t> ids, const Column<PlacedBox>& boxes,
                      std::vector<std::uint32_t>& out) const {
    for (const std::uint32_t id : ids) {
      if (region_.overlaps(boxes[id].box)) out.push_back(id);
    }
  }

 private:
  Aabb region_;
};

}  // namespace tercet::detail
