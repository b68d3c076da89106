#pragma once

#include <tercet/core/math.h>

#include <array>
#include <vector>

#include "core/held_bytes.h"
#include "core/page_pool.h"

namespace tercet::detail {

// A pose and a motion for each slot. Motions take memory only in blocks where one has been edited. There each lies
// beside its pose, so that a moving object is one cache line.
class PoseTable {
 public:
  static constexpr std::uint32_t kBlock = 512;  // slots
  static constexpr float kNoLeeway = -1;

  struct Pose {
    Vec3 position{0};
    std::uint32_t movingIn = 0;  // the packet's stamp, plus how it turns
    Quat rotation = kNoRotation;
  };
  struct Motion {
    Vec3 step{0};  // in one tick
    float leeway = kNoLeeway;
    Quat source = kNoRotation;  // the previous rotation; or in x, y and z, the angular velocity for one tick
  };
  union Cell {
    Cell() : pose() {}

    Pose pose;
    Motion motion;
  };

  std::size_t capacity() const { return blocks_.size() * kBlock; }
  void reserve(std::size_t slots);

  Pose& pose(std::uint32_t slot) { return cellOf(slot)->pose; }
  const Pose& pose(std::uint32_t slot) const { return cellOf(slot)->pose; }

  // Its slot must have one.
  static const Motion& motionBeside(const Pose& pose) { return (reinterpret_cast<const Cell*>(&pose) + 1)->motion; }
  bool hasMotion(std::uint32_t slot) const { return blocks_[slot / kBlock].withMotions != 0; }

  // The slot's pose and then its motion, followed by those of the rest of its block. It may move that block's poses and
  // a neighbour's.
  Cell* withMotion(std::uint32_t slot) {
    if (!hasMotion(slot)) [[unlikely]] {
      addMotions(slot / kBlock);
    }
    return cellOf(slot);
  }

  std::size_t heldBytes() const { return heldBy(blocks_, pages_) + pages_.size() * sizeof(Page); }

 private:
  // The poses of two blocks, or the poses and motions of one.
  struct alignas(kPageAlignment) Page {
    std::array<Cell, std::size_t{2} * kBlock> cells;
  };
  struct Block {
    Cell* cells;
    std::uint32_t withMotions;  // 0 or 1
  };

  Cell* cellOf(std::uint32_t slot) const {
    const Block& block = blocks_[slot / kBlock];
    return block.cells + (slot % kBlock << block.withMotions);
  }
  Cell* addPage();
  void addMotions(std::size_t block);

  std::vector<Block> blocks_;
  std::vector<PagePtr<Page>> pages_;
};

}  // namespace tercet::detail
