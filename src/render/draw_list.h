#pragma once

#include <cstdint>
#include <vector>

#include "core/held_bytes.h"
#include "core/scratch_vector.h"
#include "render/affine.h"

namespace tercet::detail {

// The most that a mesh is drawn with, the full one included.
inline constexpr std::uint32_t kDetailLevels = 8;

// Instances of one batch share their draws.
struct Batch {
  static constexpr std::uint32_t kForEachLook = 2 * kDetailLevels;

  static std::uint32_t of(std::uint32_t look, bool mirrored, std::uint32_t level = 0) {
    return kForEachLook * look + 2 * level + (mirrored ? 1 : 0);
  }
  static std::uint32_t look(std::uint32_t batch) { return batch / kForEachLook; }
  static std::uint32_t level(std::uint32_t batch) { return batch / 2 % kDetailLevels; }
  static bool mirrored(std::uint32_t batch) { return (batch & 1) != 0; }
};

// What culling found: the spatial graph's output and the render graph's input.
struct DrawList {
  struct Item {
    std::uint32_t batch;
    std::uint32_t instance;  // its number in the InstanceTable
  };
  struct DistantItem {
    Item item;
    float depth;         // along the view
    std::uint32_t slot;  // breaks ties, so that the order does not depend on the partition
  };
  struct Light {
    Affine world;
    std::uint32_t slot;
  };

  // Each visible object is in one of these: the second if it is blended or the cluster order needs its depth.
  ScratchVector<Item> items;
  std::vector<DistantItem> distantItems;
  std::vector<Light> lights;  // in an order that depends on the partition

  std::size_t size() const { return items.size() + distantItems.size(); }
  std::size_t heldBytes() const { return heldBy(items, distantItems, lights); }
};

}  // namespace tercet::detail
