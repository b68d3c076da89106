#pragma once

#include <tercet/core/math.h>
#include <tercet/scene/ref.h>

#include <algorithm>
#include <span>
#include <vector>

#include "core/column.h"
#include "core/float4.h"
#include "core/pose_record.h"
#include "core/scratch_vector.h"
#include "scene/move_maker.h"

namespace tercet::detail {

// Local transforms by slot, and which of them have changed in this tick.
//
// Moves are held back and made in batches, so that their waits for memory overlap. Whatever else is called makes them
// first, so no one can tell. Several threads may read at once.
class Transforms {
 public:
  enum Change : std::uint32_t {
    kIntegrated = 0,
    kPositionSet = 1 << 0,
    kRotationSet = 1 << 1,
    kScaleSet = 1 << 2,
    kPositionSteady = 1 << 3,  // set in this tick and the last, so the change may be expected to go on
    kRotationSteady = 1 << 4,
    kScaleSteady = 1 << 5,
    kCut = 1 << 6,
    kHasVelocity = 1 << 7,
    kSpawned = 1 << 8,
    kSeen = 1 << 9,       // by markSeen(), since it last changed
    kRecorded = 1 << 10,  // in records_, since it last changed
  };

  struct Pose {
    Vec3 position{0};
    std::uint32_t changes = 0;    // Change bits, below the stamp of the tick that they are from
    Quat rotation = kNoRotation;  // as it was set, of any length: the renderer takes any, and rotation() mends it
  };

  struct Rescaled {
    std::uint32_t slot;
    Vec3 before;
  };

  // The entries cover every slot that is reserved here.
  explicit Transforms(const Column<SlotEntry>& entries) : moves_(*this, entries) {}

  void reserve(std::size_t slots);
  void spawn(std::uint32_t slot);

  const Pose& pose(std::uint32_t slot) const {
    catchUp();
    return poses_[slot];
  }
  Quat rotation(std::uint32_t slot) const {
    const Quat& stored = pose(slot).rotation;
    return std::abs(glm::dot(stored, stored) - 1) < 1e-6f ? stored : glm::normalize(stored);
  }
  const Vec3& scale(std::uint32_t slot) const { return scales_[slot]; }
  Mat4 matrix(std::uint32_t slot) const { return Transform{pose(slot).position, rotation(slot), scale(slot)}.matrix(); }

  // Setting what is already there is no change.
  void setPose(std::uint32_t slot, Vec3 position, Quat rotation);
  void setScale(std::uint32_t slot, Vec3 scale);

  MoveMaker& moves() { return moves_; }

  void note(std::uint32_t slot, std::uint32_t change) {
    catchUp();
    Pose& pose = poses_[slot];
    pose.changes = opened(pose, slot) | change;
  }

  // For a pose whose change has been noted. Different slots may be edited from different threads.
  Pose& edit(std::uint32_t slot) {
    catchUp();
    return poses_[slot];
  }

  void prefetch(std::uint32_t slot) const { detail::prefetch(&poses_[slot]); }

  bool spawnedNow(std::uint32_t slot) const {
    return (pose(slot).changes & (kStampMask | kSpawned)) == (stamp_ | kSpawned);
  }
  std::span<const std::uint32_t> changed() const {
    catchUp();
    return {changed_.data(), changedCount_};
  }
  std::span<const Rescaled> rescaled() const { return rescaled_; }

  // For one reader that must keep up within a tick: the slots that have changed since it last saw them. It calls
  // markSeen() for each, which threads may do side by side, and then forgetUnseen().
  bool anyUnseen() const { return seenCount_ < changed().size() || !changedAgain_.empty(); }
  std::span<const std::uint32_t> changedAgain() const {
    catchUp();
    return changedAgain_;
  }
  std::span<const std::uint32_t> neverSeen() const { return changed().subspan(seenCount_); }
  const Pose& markSeen(std::uint32_t slot) {
    Pose& pose = edit(slot);
    pose.changes |= kSeen;
    return pose;
  }
  void forgetUnseen() {
    catchUp();
    changedAgain_.clear();
    seenCount_ = changedCount_;
  }

  // A pose's Change bits. In the pose itself, a steady bit says only that the last tick made that change.
  static std::uint32_t changesOf(const Pose& pose) { return confirmed(pose.changes) & ~kStampMask; }

  // The tick's changed poses in order, as far as they have been recorded along the way. This exchanges those records
  // for an empty list, and leaves the rest of changed() to record().
  void takeRecords(ScratchVector<PoseRecord>& records);
  void record(std::uint32_t slot, PoseRecord& record) const {
    const Pose& from = poses_[slot];
    const Float4 position = Float4::load(&from.position), rotation = Float4::load(&from.rotation);
    position.xyz().tagged(recordTag(slot, from.changes)).store(&record.position);
    rotation.store(&record.rotation);
  }

  // A bulk change is not expected to be repeated, and its list gives its memory back.
  void forgetChanges(bool bulk);

  std::size_t heldBytes() const {
    return heldBy(poses_, scales_, changed_, moves_, changedAgain_, rescaled_, records_, outdated_);
  }

 private:
  friend class MoveMaker;

  // Stamps spare a pass that would clear last tick's bits.
  static constexpr std::uint32_t kStampStep = 1 << 11, kStampMask = ~(kStampStep - 1);
  static constexpr std::uint32_t kSteadyBits = kPositionSteady | kRotationSteady | kScaleSteady;

  void catchUp() const { moves_.catchUp(); }

  static bool samePosition(Float4 a, Float4 b) { return (lanesDiffering(a, b) & 7) == 0; }
  static bool sameRotation(Float4 a, Float4 b) { return lanesDiffering(a, b) == 0; }

  // The parts are kPositionSet, kRotationSet or both.
  void set(std::uint32_t slot, std::uint32_t parts, Float4 position, Float4 rotation) {
    Pose& pose = poses_[slot];
    const Float4 oldPosition = Float4::load(&pose.position), oldRotation = Float4::load(&pose.rotation);
    if (!(parts & kPositionSet)) position = oldPosition;
    if (!(parts & kRotationSet)) rotation = oldRotation;
    const std::uint32_t changes = (samePosition(position, oldPosition) ? 0u : kPositionSet) |
                                  (sameRotation(rotation, oldRotation) ? 0u : kRotationSet);
    if (changes == 0) return;
    position.xyz().tagged(opened(pose, slot) | changes).store(&pose.position);
    rotation.store(&pose.rotation);
  }

  // Records all that has changed, while it is still in the cache. False if that has stopped paying in this tick.
  bool recordSoFar();

  // After that, for changes that are recorded as they are made: room for so many, and then those that were.
  PoseRecord* roomForRecords(std::size_t count) {
    records_.resize(changedCount_ + count);
    return records_.data() + changedCount_;
  }
  void listRecorded(std::span<const std::uint32_t> slots) {
    std::ranges::copy(slots, changed_.data() + changedCount_);
    records_.resize(changedCount_ += slots.size());
  }

  // The pose's `changes` for this tick so far. The first call in a tick lists the slot.
  std::uint32_t opened(const Pose& pose, std::uint32_t slot) {
    const std::uint32_t changes = pose.changes, stamp = stamp_;
    if ((changes & kStampMask) == stamp)
      return (changes & (kSeen | kRecorded)) != 0 ? reopened(changes, slot) : changes;
    changed_[changedCount_++] = slot;
    // Being placed at a spawn is not the first step of a motion.
    const bool lastTick = (changes & (kStampMask | kSpawned)) == stamp - kStampStep;
    return stamp | (lastTick ? changes << 3 & kSteadyBits : 0);
  }

  std::uint32_t reopened(std::uint32_t changes, std::uint32_t slot);

  static std::uint32_t confirmed(std::uint32_t changes) { return changes & (~kSteadyBits | changes << 3); }

  static std::uint32_t recordTag(std::uint32_t slot, std::uint32_t changes) {
    // A record's flags lie as the Change bits do, so that one shift makes them.
    constexpr int kShift = 24;
    static_assert(kPositionSteady << kShift == PoseRecord::kSteadyPosition &&
                  kRotationSteady << kShift == PoseRecord::kSteadyRotation && kCut << kShift == PoseRecord::kCut &&
                  kHasVelocity << kShift == PoseRecord::kHasVelocity);
    return slot | (confirmed(changes) << kShift & ~(PoseRecord::kSettled | (kMaxSlots - 1)));
  }

  Column<Pose> poses_;
  SparseColumn<Vec3> scales_{Vec3(1)};
  ScratchVector<std::uint32_t> changed_;  // with room for every slot, so that listing one needs no check
  std::size_t changedCount_ = 0, seenCount_ = 0;
  std::vector<std::uint32_t> changedAgain_;
  std::vector<Rescaled> rescaled_;
  std::uint32_t stamp_ = 2 * kStampStep;

  ScratchVector<PoseRecord> records_;    // for the first of changed_, made while their poses were still in the cache
  std::vector<std::uint32_t> outdated_;  // the slots that have changed since they were recorded
  std::vector<bool> isOutdated_;         // by slot; all false but in takeRecords()
  bool recording_ = true;

  mutable MoveMaker moves_;
};

}  // namespace tercet::detail
