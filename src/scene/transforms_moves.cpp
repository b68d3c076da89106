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
// beyond this one's. While the two agree, this asks for an object that is to come, and for the entry of a later one.
inline void Transforms::foresee(std::uint32_t slot, std::uint32_t held) const {
  // They agree roughly if a few objects have joined or left since, and both lists are in the order of slots.
  constexpr std::uint32_t kRoughly = 256, kSoon = kMostHeld / 2 - 1;
  const std::uint32_t* const last = changed_.data() + changedCount_ + held;
  if (last[0] - slot + kRoughly > 2 * kRoughly) return;
  detail::prefetch(&entries_[last[2 * kSoon]]);
  if (const auto* object = reinterpret_cast<const std::byte*>(entries_[last[kSoon]].object)) {
    detail::prefetch(object + sizeof(void*));
    detail::prefetch(object + 2 * sizeof(void*));
  }
}

template <std::uint32_t Parts>
inline void Transforms::move(std::uint32_t slot, Float4 position, Float4 rotation) {
  const std::uint32_t held = heldCount_.load(std::memory_order_relaxed);
  const bool close = slot - std::exchange(lastMoved_, slot) <= kNeighbourly;
  if (held == 0 && (close || directMoves_ != 0)) {
    if (!close) --directMoves_;
    return set(slot, Parts, position, rotation);
  }
  detail::prefetch(&poses_[slot]);
  foresee(slot, held);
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
  for (const HeldMove& move : std::span(held_).first(heldCount_.load(std::memory_order_relaxed)))
    set(move.slot, move.parts, move.position, move.rotation);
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
