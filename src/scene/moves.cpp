// What runs for every call that moves an object.
#include <algorithm>
#include <utility>

#include "scene/scene_graph.h"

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
// beyond this one's. So this asks for what a coming move will read, and for the entry that leads to a later one.
inline void Transforms::foresee(const std::uint32_t* last) const {
  const std::uint32_t soon = last[kMostHeld / 2];
  detail::prefetch(&entries_[last[kMostHeld]]);
  prefetch(soon);
  if (const auto* object = reinterpret_cast<const std::byte*>(entries_[soon].object)) {
    detail::prefetch(object + sizeof(void*));
    detail::prefetch(object + 2 * sizeof(void*));
  }
}

// The fewer instructions this takes, the more of the caller's own waits the processor can overlap.
template <std::uint32_t Parts>
inline void Transforms::move(std::uint32_t slot, const Vec3& position, const Quat& rotation) {
  const std::uint32_t held = heldCount_.load(std::memory_order_relaxed);
  if (held == 0) {
    const bool close = slot - std::exchange(lastMoved_, slot) <= kNeighbourly;
    if (close || directMoves_ != 0) {
      if (!close) --directMoves_;
      return set(slot, Parts, Float4(position, 0), Float4(rotation));
    }
    // The lists agree roughly if a few objects have joined or left, and both are in the order of slots.
    constexpr std::uint32_t kRoughly = 256;
    repeating_ = changed_[changedCount_] - slot + kRoughly <= 2 * kRoughly;
  }
  if (repeating_) foresee(changed_.data() + changedCount_ + held);
  HeldMove& move = held_[held];
  if constexpr ((Parts & kPositionSet) != 0) move.position = position;
  if constexpr ((Parts & kRotationSet) != 0) move.rotation = rotation;
  move.tag = slot + Parts * kMaxSlots;
  heldCount_.store(held + 1, std::memory_order_relaxed);
  if (held + 1 == kMostHeld) makeHeldMoves();
}

void Transforms::setPose(std::uint32_t slot, Vec3 position, Quat rotation) {
  move<kPositionSet | kRotationSet>(slot, position, rotation);
}

[[gnu::noinline]] void Transforms::makeHeldMoves() {
  const std::span moves(held_.data(), heldCount_.load(std::memory_order_relaxed));
  if (!repeating_) {
    for (const HeldMove& move : moves) prefetch(move.slot());
  }
  for (const HeldMove& move : moves) {
    set(move.slot(), move.tag / kMaxSlots, Float4::load(&move.position).xyz(), Float4::load(&move.rotation));
  }
  lastMoved_ = moves.back().slot();
  if (recording_ && changedCount_ > records_.size() + 1) recordRecent();
  heldCount_.store(0, std::memory_order_release);
}

// Recording stops for the tick when it would not pay: the poses have left the cache, many have had to be done again, or
// the slots are in such disorder that the whole list is better sorted first.
void Transforms::recordRecent() {
  constexpr std::size_t kMostStillCached = 1024, kRecordsAhead = 2 * std::size_t{kMostHeld};
  const std::size_t first = records_.size(), end = changedCount_ - 1;  // the latest may be about to get a rotation too
  const std::span<const std::uint32_t> slots(changed_.data() + first, end - first);
  recording_ = slots.size() <= kMostStillCached && outdated_.size() <= first / 4 &&
               (first == 0 || std::ranges::is_sorted(slots));
  if (!recording_) return;
  records_.resize(end);
  PoseRecord* next = records_.data() + first;
  const bool roomAhead = end + kRecordsAhead < records_.capacity();
  for (const std::uint32_t slot : slots) {
    if (roomAhead) detail::prefetch(next + kRecordsAhead);
    record(slot, *next++);
    poses_[slot].changes |= kRecorded;
  }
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

namespace tercet {

using detail::Transforms;

void Spatial::setPosition(Vec3 position) {
  graph_->transforms.move<Transforms::kPositionSet>(slot_, position, kNoRotation);
}

void Spatial::setRotation(Quat rotation) {
  graph_->transforms.move<Transforms::kRotationSet>(slot_, Vec3(0), rotation);
}

void Spatial::setPose(Vec3 position, Quat rotation) {
  graph_->transforms.move<Transforms::kPositionSet | Transforms::kRotationSet>(slot_, position, rotation);
}

}  // namespace tercet
