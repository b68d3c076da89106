#include "scene/move_maker.h"

#include <algorithm>

#include "scene/scene_graph.h"

namespace tercet::detail {
namespace {

using Pose = Transforms::Pose;
constexpr std::uint32_t kSlotsInAPage = Column<Pose>::kPageSize;

// So many objects in a row may stop moving, and those after them are still expected.
constexpr std::size_t kMostSkipped = 16;

static_assert(std::uint32_t{HeldMoves::kPosition} == Transforms::kPositionSet &&
              std::uint32_t{HeldMoves::kRotation} == Transforms::kRotationSet);

}  // namespace

MoveMaker& MoveMaker::of(const Spatial& object) {
  HeldMoves* const only = only_.load(std::memory_order_relaxed);
  return only ? *static_cast<MoveMaker*>(only) : SceneGraph::of(object).transforms.moves();
}

void HeldMoves::overflow() { static_cast<MoveMaker*>(this)->makeRoom(); }

// Asks for what a move of the slot will read, in its Ref and here.
inline void MoveMaker::foresee(std::uint32_t slot) const {
  prefetch(&entries_[slot]);
  transforms_.prefetch(slot);
}

inline void MoveMaker::set(std::uint32_t slot, const Move& move) {
  transforms_.set(slot, move.parts, Float4::load(&move.position), Float4::load(&move.rotation));
}

std::uint32_t MoveMaker::slotOf(const Spatial& object) {
  catchUp();
  return entries_[expected_.next()].object == &object ? expected_.next() : SceneGraph::slotOf(object);
}

// Puts it in lastMoved_, and returns false if the object had to be read.
inline bool MoveMaker::findSlot(const Spatial& object) {
  if (entries_[expected_.next()].object == &object) {
    foresee(expected_.later());
    lastMoved_ = expected_.next();
    expected_.advance(1);
  } else if (entries_[lastMoved_].object != &object) {
    lastMoved_ = SceneGraph::slotOf(object);
    expected_.skipPast(lastMoved_, kMostSkipped);
    return false;
  }
  return true;
}

// The latest move waits for the next batch, since its object may be about to get its other part.
void MoveMaker::makeRoom() {
  if (limit_ == &moves_.back()) {
    make(std::span(moves_).first(kBatch));
    transforms_.recordSoFar();
    moves_.front() = moves_.back();
    return next_.store(&moves_[1], std::memory_order_relaxed);
  }
  if (--directMoves_ == 0) limit_ = &moves_.back();
  const Move& move = moves_.front();
  findSlot(*move.object);
  // In pieces, as they have only just been stored.
  transforms_.set(lastMoved_, move.parts, Float4(move.position, 0), Float4(move.rotation));
}

void MoveMaker::catchUpSlowly() {
  constexpr std::uint32_t kFewestWorthHolding = 4, kMovesBeforeHoldingAgain = 256;
  const std::lock_guard lock(catchingUp_);
  const std::span<const Move> moves(moves_.data(), next_.load(std::memory_order_relaxed));
  if (moves.empty()) return;
  if (moves.size() < kFewestWorthHolding) {
    directMoves_ = kMovesBeforeHoldingAgain;
    limit_ = moves_.data();
  }
  make(moves);
  next_.store(moves_.data(), std::memory_order_release);
}

void MoveMaker::make(std::span<const Move> moves) {
  constexpr int kSurprisesInARow = 4;
  for (int surprises = readsObjects_ ? kSurprisesInARow - 1 : 0; !moves.empty() && surprises < kSurprisesInARow;) {
    const Move& move = moves.front();
    moves = moves.subspan(1);
    surprises = findSlot(*move.object) ? 0 : surprises + 1;
    const std::size_t listed = transforms_.changedCount_;
    const std::uint32_t before = transforms_.poses_[lastMoved_].changes;
    set(lastMoved_, move);
    const bool leads = transforms_.changedCount_ != listed && (expected_.next() ^ lastMoved_) < kSlotsInAPage;
    if (leads && !moves.empty() && transforms_.recordSoFar())
      moves = moves.subspan(repeatFor(moves, move.parts, before));
  }
  readsObjects_ = !moves.empty();
  if (readsObjects_) makeScattered(moves);
}

void MoveMaker::makeScattered(std::span<const Move> moves) {
  for (const Move& move : moves) transforms_.prefetch(SceneGraph::slotOf(*move.object));
  for (const Move& move : moves) set(SceneGraph::slotOf(*move.object), move);
  lastMoved_ = SceneGraph::slotOf(*moves.back().object);
  expected_.skipPast(lastMoved_, moves.size() + kMostSkipped);
}

std::size_t MoveMaker::repeatFor(std::span<const Move> moves, std::uint32_t parts, std::uint32_t before) {
  const std::uint32_t changes = transforms_.poses_[lastMoved_].changes & kBoth;
  if ((changes & ~parts) != 0) return 0;  // a NaN, which always differs from itself
  if (parts == kPosition) return repeat<kPosition, kPosition>(moves, before);
  if (parts == kRotation) return repeat<kRotation, kRotation>(moves, before);
  if (changes == kPosition) return repeat<kBoth, kPosition>(moves, before);
  if (changes == kRotation) return repeat<kBoth, kRotation>(moves, before);
  return repeat<kBoth, kBoth>(moves, before);
}

// The loop that runs for most moving objects, and whose time is its count of instructions. It makes and records moves
// for as long as they are as expected and like the last one: in the same page, and with the same first change of the
// tick to a pose whose bits were `before`. Returns how many.
template <HeldMoves::Part Parts, HeldMoves::Part Changes>
std::size_t MoveMaker::repeat(std::span<const Move> moves, std::uint32_t before) {
  constexpr std::size_t kBytesAhead = 2048;
  const std::span<const std::uint32_t> slots = expected_.upTo(moves.size());
  const std::uint32_t firstSlot = lastMoved_ / kSlotsInAPage * kSlotsInAPage;
  const std::uint32_t after = transforms_.poses_[lastMoved_].changes, flags = Transforms::recordTag(0, after);
  const SlotEntry* const entries = &entries_[firstSlot];
  Pose* const poses = &transforms_.poses_[firstSlot];
  const bool dense = expected_.later() - expected_.next() < 2 * ExpectedMoves::kLookAhead;
  PoseRecord* record = transforms_.roomForRecords(slots.size());
  const Move* move = moves.data();
  const std::uint32_t* slot = slots.data();
  for (const std::uint32_t* const end = slot + slots.size(); slot != end; ++slot, ++move, ++record) {
    const std::size_t index = *slot - firstSlot;
    if (index >= kSlotsInAPage || entries[index].object != move->object || move->parts != Parts) break;
    Pose& pose = poses[index];
    const Float4 oldPosition = Float4::load(&pose.position), oldRotation = Float4::load(&pose.rotation);
    const Float4 position = Parts != kRotation ? Float4::load(&move->position) : oldPosition;
    const Float4 rotation = Parts != kPosition ? Float4::load(&move->rotation) : oldRotation;
    if (pose.changes != before) break;
    if (Parts != kRotation && Transforms::samePosition(position, oldPosition) != (Changes == kRotation)) break;
    if (Parts != kPosition && Transforms::sameRotation(rotation, oldRotation) != (Changes == kPosition)) break;
    dense ? prefetchBeyond(&pose, kBytesAhead) : foresee(slot[ExpectedMoves::kLookAhead]);
    prefetchBeyond(record, kBytesAhead);
    position.store(&pose.position);
    pose.changes = after;
    rotation.store(&pose.rotation);
    position.store(&record->position);
    record->tag = *slot | flags;
    rotation.store(&record->rotation);
  }
  const std::span<const std::uint32_t> made(slots.data(), slot);
  transforms_.listRecorded(made);
  if (!made.empty()) lastMoved_ = made.back();
  expected_.advance(made.size());
  return made.size();
}

}  // namespace tercet::detail

namespace tercet {

Vec3 Spatial::position() const {
  detail::MoveMaker& moves = detail::MoveMaker::of(*this);
  return moves.transforms().pose(moves.slotOf(*this)).position;
}

Quat Spatial::rotation() const {
  detail::MoveMaker& moves = detail::MoveMaker::of(*this);
  return moves.transforms().rotation(moves.slotOf(*this));
}

}  // namespace tercet
