#pragma once

#include <tercet/spatial/partition.h>

#include <array>

#include "spatial/box_filters.h"
#include "spatial/built_in_partition.h"

namespace tercet::detail {

// A loose octree, or a quadtree when it does not divide Y. A box lives in the cell that holds its centre, no deeper
// than a cell of its own size. The root doubles until it covers every centre.
class LooseTree final : public BuiltInPartition {
 public:
  explicit LooseTree(bool dividesY) : divided_(1, dividesY ? 1 : 0, 1) {}

  void place(std::span<const PartitionItem> items) override;
  void remove(std::uint32_t id) override;
  void cull(const Frustum& frustum, std::vector<std::uint32_t>& ids) const override;
  void overlap(const Aabb& region, std::vector<std::uint32_t>& ids) const override;
  void cells(const Frustum& frustum, std::vector<PartitionCell>& found) const override;
  const Aabb& boxOf(std::uint32_t id) const override { return boxes_[id].box; }
  std::size_t heldBytes() const override;

  // Whether links and bounds all agree.
  bool validate() const { return root_ == kNone || validate(root_); }

 private:
  struct Cell {
    glm::dvec3 center{0};
    double half = 0;
    Aabb bounds;  // of all that has been in or below it
    std::uint32_t parent = kNone;
    std::array<std::uint32_t, 8> children{kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone};
    bool divided = false;
    std::vector<std::uint32_t> ids;
  };

  glm::dvec3 offsetFrom(const Cell& cell, Vec3 point) const;
  bool covers(const Cell& cell, const Aabb& box) const;
  bool sinks(const Cell& cell, const Aabb& box) const;
  unsigned octantOf(const Cell& cell, Vec3 point) const;
  glm::dvec3 octantDirection(unsigned octant) const;

  std::uint32_t addCell(glm::dvec3 center, double half, std::uint32_t parent);
  void coverWithRoot(const Aabb& box);
  void insert(std::uint32_t id, std::uint32_t from);
  void divide(std::uint32_t cell);
  void prune(std::uint32_t cell);

  template <class Filter>
  void query(const Filter& filter, std::uint32_t index, bool inside, std::vector<std::uint32_t>& ids) const;
  void appendCells(const Frustum& frustum, std::uint32_t index, std::vector<PartitionCell>& found) const;
  bool validate(std::uint32_t index) const;

  glm::dvec3 divided_;  // 1 on each axis that is divided
  std::uint32_t root_ = kNone;
  Slab<Cell> cells_;
  Column<PlacedBox> boxes_;
};

}  // namespace tercet::detail
