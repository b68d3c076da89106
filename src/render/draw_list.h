#pragma once

#include <cstdint>
#include <vector>

#include "core/scratch_vector.h"

namespace tercet::detail {

// What culling found: the spatial graph's output and the render graph's input.
struct DrawList {
  struct Item {
    std::uint32_t batch;     // twice the look, and one more if mirrored
    std::uint32_t instance;  // its number in the InstanceTable
  };
  struct DistantItem {
    Item item;
    float depth;         // along the view
    std::uint32_t slot;  // breaks ties, so that the order does not depend on the partition
  };

  // Each visible object is in one of these: the second if it is blended or the cluster order needs its depth.
  ScratchVector<Item> items;
  std::vector<DistantItem> distantItems;

  std::size_t size() const { return items.size() + distantItems.size(); }
};

}  // namespace tercet::detail
