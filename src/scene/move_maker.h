#pragma once

#include <tercet/scene/held_moves.h>
#include <tercet/scene/ref.h>

#include <mutex>
#include <span>

#include "core/column.h"
#include "scene/expected_moves.h"

namespace tercet::detail {

class Transforms;

// Makes held moves in the Transforms that it is a part of. One that repeats the last tick's order finds its memory
// already fetched, and its object need not be read.
class MoveMaker final : public HeldMoves {
 public:
  // The entries cover every slot that the transforms have reserved.
  MoveMaker(Transforms& transforms, const Column<SlotEntry>& entries) : transforms_(transforms), entries_(entries) {}

  static MoveMaker& of(const Spatial& object);

  // Makes all that are held. Several threads may call it at once.
  void catchUp() {
    if (next_.load(std::memory_order_acquire) != moves_.data()) [[unlikely]] {
      catchUpSlowly();
    }
  }

  // For reading the object's pose. Several threads may call it at once.
  std::uint32_t slotOf(const Spatial& object);
  const Transforms& transforms() const { return transforms_; }

  // Exchanges the first `count` of `changed` for a list as long, and expects them in the next tick.
  void endTick(ScratchVector<std::uint32_t>& changed, std::size_t count) {
    expected_.exchange(changed, count);
    limit_ = &moves_.back();
  }

  void noteSpawn(std::uint32_t slot) { lastMoved_ = slot; }

  std::size_t heldBytes() const { return heldBy(expected_); }

 private:
  friend class HeldMoves;

  void catchUpSlowly();
  void makeRoom();
  void make(std::span<const Move> moves);
  void makeScattered(std::span<const Move> moves);
  bool findSlot(const Spatial& object);
  void foresee(std::uint32_t slot) const;
  void set(std::uint32_t slot, const Move& move);
  std::size_t repeatFor(std::span<const Move> moves, std::uint32_t parts, std::uint32_t before);
  template <Part Parts, Part Changes>
  std::size_t repeat(std::span<const Move> moves, std::uint32_t before);

  Transforms& transforms_;
  const Column<SlotEntry>& entries_;
  ExpectedMoves expected_;
  std::uint32_t lastMoved_ = 0;
  std::uint32_t directMoves_ = 0;  // how many more to make at once, since reads have been coming between them
  std::mutex catchingUp_;
};

}  // namespace tercet::detail
