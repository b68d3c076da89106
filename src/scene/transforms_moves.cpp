// What runs for every call that moves an object.
#include <utility>

#include "scene/transforms.h"

namespace tercet::detail {

inline void Transforms::set(std::uint32_t slot, std::uint32_t parts, Float4 position, Float4 rotation) {
  Pose& pose = poses_[slot];
  const Float4 oldPosition = Float4::load(&pose.position).xyz(), oldRotation = Float4::load(&pose.rotation);
  if (!(parts & kPositionSet)) position = oldPosition;
  if (!(parts & kRotationSet)) rotation = oldRotation;
  const std::uint32_t changes = (lanesDiffering(position, oldPosition) != 0 ? kPositionSet : 0u) |
                                (lanesDiffering(rotation, oldRotation) != 0 ? kRotationSet : 0u);
  if (changes == 0) return;
  position.tagged(opened(pose, slot) | changes).store(&pose.position);
  rotation.store(&pose.rotation);
}

// A game tends to move the same objects in the same order in each tick, and the rest of the last tick's list still lies
// beyond this one's. So this asks for an object that is to come, and for the entry of a later one.
inline void Transforms::foresee(std::uint32_t held) const {
  const std::uint32_t* const last = changed_.data() + changedCount_ + held;
  detail::prefetch(&entries_[last[kMostHeld]]);
  if (const auto* object = reinterpret_cast<const std::byte*>(entries_[last[kMostHeld / 2]].object)) {
    detail::prefetch(object + sizeof(void*));
    detail::prefetch(object + 2 * sizeof(void*));
  }
}

// The fewer instructions this takes, the more of the caller's own waits the processor can overlap.
template <std::uint32_t Parts>
inline void Transforms::move(std::uint32_t slot, Float4 position, Float4 rotation) {
  const std::uint32_t held = heldCount_.load(std::memory_order_relaxed);
  if (held == 0) {
    const bool close = slot - std::exchange(lastMoved_, slot) <= kNeighbourly;
    if (close || directMoves_ != 0) {
      if (!close) --directMoves_;
      return set(slot, Parts, position, rotation);
    }
    // The lists agree roughly if a few objects have joined or left, and both are in the order of slots.
    constexpr std::uint32_t kRoughly = 256;
    repeating_ = changed_[changedCount_] - slot + kRoughly <= 2 * kRoughly;
  }
  prefetch(slot);
  if (repeating_) foresee(held);
  held_[held] = {position, rotation, slot, Parts};
  heldCount_.store(held + 1, std::memory_order_relaxed);
  if (held + 1 == kMostHeld) makeHeldMoves();
}

void Transforms::setPosition(std::uint32_t slot, Vec3 position) {
  move<kPositionSet>(slot, Float4(position, 0), Float4(0));
}

void Transforms::setRotation(std::uint32_t slot, Quat rotation) {
  move<kRotationSet>(slot, Float4(0), Float4(rotation));
}

void Transforms::setPose(std::uint32_t slot, Vec3 position, Quat rotation) {
  move<kPositionSet | kRotationSet>(slot, Float4(position, 0), Float4(rotation));
}

[[gnu::noinline]] void Transforms::makeHeldMoves() {
  const std::span moves(held_.data(), heldCount_.load(std::memory_order_relaxed));
  for (const HeldMove& move : moves) set(move.slot, move.parts, move.position, move.rotation);
  lastMoved_ = moves.back().slot;
  heldCount_.store(0, std::memory_order_release);
}

void Transforms::catchUpSlowly() {
  constexpr std::uint32_t kFewestWorthHolding = 4, kMovesBeforeHoldingAgain = 256;
  const std::lock_guard lock(catchingUp_);
  const std::uint32_t held = heldCount_.load(std::memory_order_relaxed);
  if (held == 0) return;
  if (held < kFewestWorthHolding) directMoves_ = kMovesBeforeHoldingAgain;
  makeHeldMoves();
}

}  // namespace tercet::detail
