#pragma once

#include <tercet/spatial/partition.h>

namespace tercet::detail {

struct PartitionCell {
  Aabb bounds{};  // what a query tests: it holds the boxes of all the members
  std::uint32_t members = 0;
};

// A Partition that can also show the debugger its insides. A user's own need not.
class BuiltInPartition : public Partition {
 public:
  // Appends the cells that have members of their own and touch the frustum.
  virtual void cells(const Frustum& frustum, std::vector<PartitionCell>& found) const = 0;

  // The id is here.
  virtual const Aabb& boxOf(std::uint32_t id) const = 0;

  virtual std::size_t heldBytes() const = 0;

  // Null for a user's own.
  static const BuiltInPartition* of(const Partition* partition) {
    return dynamic_cast<const BuiltInPartition*>(partition);
  }
};

}  // namespace tercet::detail
