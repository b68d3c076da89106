#pragma once

#include <tercet/core/bounds.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace tercet {

struct PartitionItem {
  std::uint32_t id = 0;  // small and dense, so that it can index an array
  Aabb bounds{};         // never empty, and within kMaxCoordinate
};

inline constexpr float kMaxCoordinate = 1e18f;

// The spatial graph's way of finding boxes: bounds in, ids out. Derive from it to add your own.
// Each query appends exactly the ids that testing every box would give, once each, in any order.
class Partition {
 public:
  virtual ~Partition() = default;

  // Adds each item, or moves it if its id is already here.
  virtual void place(std::span<const PartitionItem> items) = 0;

  // The id is here.
  virtual void remove(std::uint32_t id) = 0;

  // The boxes for which frustum.touches(box).
  virtual void cull(const Frustum& frustum, std::vector<std::uint32_t>& ids) const = 0;

  // The boxes for which region.overlaps(box).
  virtual void overlap(const Aabb& region, std::vector<std::uint32_t>& ids) const = 0;
};

// The engine calls a factory whenever it needs a partition, on the thread that will use it.
using PartitionFactory = std::function<std::unique_ptr<Partition>()>;

// The default and the fastest: small clusters of neighbours with loose bounds.
std::unique_ptr<Partition> makeClusterPartition();

std::unique_ptr<Partition> makeOctree();

// Divides X and Z only.
std::unique_ptr<Partition> makeQuadtree();

}  // namespace tercet
