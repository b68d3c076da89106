#pragma once

#include <tercet/core/result.h>
#include <tercet/spatial/partition.h>

#include <map>

namespace tercet::test {

// Tests every box. It is also a partition as a user would write one, from the public header alone.
class BruteForcePartition : public Partition {
 public:
  std::map<std::uint32_t, Aabb> boxes;

  void place(std::span<const PartitionItem> items) override {
    for (const PartitionItem& item : items) boxes[item.id] = item.bounds;
  }
  void remove(std::uint32_t id) override {
    if (boxes.erase(id) == 0) fail("a partition was told to remove an id that it does not hold");
  }
  void cull(const Frustum& frustum, std::vector<std::uint32_t>& ids) const override {
    for (const auto& [id, box] : boxes) {
      if (frustum.touches(box)) ids.push_back(id);
    }
  }
  void overlap(const Aabb& region, std::vector<std::uint32_t>& ids) const override {
    for (const auto& [id, box] : boxes) {
      if (region.overlaps(box)) ids.push_back(id);
    }
  }
};

}  // namespace tercet::test
