#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/bits.h"
#include "core/scratch_vector.h"

namespace tercet::detail {

// Puts a long list of slots in order, so that all who then follow it go through their arrays from front to back.
class SlotSorter {
 public:
  // The slots are distinct and below `slotCount`. They come back as they are if sorting would not repay its cost. The
  // result lasts until the next call.
  std::span<const std::uint32_t> sorted(std::span<const std::uint32_t> slots, std::size_t slotCount) {
    if (slots.size() < std::max(kFewest, slotCount / kSparsest) || seemsInOrder(slots)) return slots;
    present_.resize(slotCount / 64 + 1);
    for (const std::uint32_t slot : slots) present_[slot / 64] |= std::uint64_t{1} << slot % 64;
    sorted_.resize(slots.size());
    std::uint32_t* next = sorted_.data();
    for (std::uint32_t word = 0; word < present_.size(); ++word) {
      forEachBit(std::exchange(present_[word], 0),
                 [&](std::size_t bit) { *next++ = word * 64 + static_cast<std::uint32_t>(bit); });
    }
    return sorted_;
  }

 private:
  // In a sparser list, no two slots would share a cache line or be near enough for the processor to fetch ahead.
  static constexpr std::size_t kFewest = 4096, kSparsest = 16;

  // By a sample.
  static bool seemsInOrder(std::span<const std::uint32_t> slots) {
    constexpr std::size_t kSamples = 64;
    const std::size_t stride = slots.size() / kSamples;
    for (std::size_t at = 1; at + stride < slots.size(); at += stride) {
      if (slots[at] > slots[at + stride]) return false;
    }
    return true;
  }

  std::vector<std::uint64_t> present_;  // all zero between calls
  ScratchVector<std::uint32_t> sorted_;
};

}  // namespace tercet::detail
