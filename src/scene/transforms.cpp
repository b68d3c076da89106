#include "scene/transforms.h"

namespace tercet::detail {

void Transforms::reserve(std::size_t slots) {
  poses_.reserve(slots);
  changed_.resize(poses_.capacity() + ExpectedMoves::kPadding);
}

void Transforms::spawn(std::uint32_t slot) {
  catchUp();
  moves_.noteSpawn(slot);
  reserve(std::size_t{slot} + 1);
  poses_[slot] = {};
  scales_.reset(slot);
  note(slot, kCut | kSpawned);
}

void Transforms::setPose(std::uint32_t slot, Vec3 position, Quat rotation) {
  catchUp();
  set(slot, kPositionSet | kRotationSet, Float4(position, 0), Float4(rotation));
}

void Transforms::setScale(std::uint32_t slot, Vec3 scale) {
  if (scale == scales_[slot]) return;
  if ((pose(slot).changes & (kStampMask | kScaleSet)) != (stamp_ | kScaleSet))
    rescaled_.push_back({slot, scales_[slot]});
  note(slot, kScaleSet);
  scales_.edit(slot) = scale;
}

std::uint32_t Transforms::reopened(std::uint32_t changes, std::uint32_t slot) {
  if (changes & kSeen) changedAgain_.push_back(slot);
  if (changes & kRecorded) outdated_.push_back(slot);
  return changes & ~std::uint32_t{kSeen | kRecorded};
}

// It stops when the poses have left the cache, many have had to be done again, or the slots are in such disorder that
// the whole list is better sorted first.
bool Transforms::recordSoFar() {
  constexpr std::size_t kMostStillCached = 1024, kMostStrays = 8;
  const std::size_t first = records_.size();
  const std::span<const std::uint32_t> slots(changed_.data() + first, changedCount_ - first);
  recording_ = recording_ && slots.size() <= kMostStillCached && outdated_.size() <= first / 4 &&
               (first == 0 || slots.size() <= kMostStrays || std::ranges::is_sorted(slots));
  if (!recording_) return false;
  records_.resize(changedCount_);
  PoseRecord* next = records_.data() + first;
  for (const std::uint32_t slot : slots) {
    record(slot, *next++);
    poses_[slot].changes |= kRecorded;
  }
  return true;
}

void Transforms::takeRecords(ScratchVector<PoseRecord>& records) {
  catchUp();
  recording_ = false;
  if (records_.empty()) return;
  if (!outdated_.empty()) {
    isOutdated_.resize(poses_.capacity());
    for (const std::uint32_t slot : outdated_) isOutdated_[slot] = true;
    for (std::size_t i = 0; i < records_.size(); ++i) {
      if (isOutdated_[changed_[i]]) record(changed_[i], records_[i]);
    }
    for (const std::uint32_t slot : outdated_) isOutdated_[slot] = false;
  }
  records.swap(records_);
}

void Transforms::forgetChanges(bool bulk) {
  catchUp();
  if (bulk) discardPages(changed_.data(), changedCount_ * sizeof(changed_[0]));
  moves_.endTick(changed_, bulk ? 0 : changedCount_);
  records_.clear();
  outdated_.clear();
  recording_ = true;
  changedCount_ = seenCount_ = 0;
  changedAgain_.clear();
  rescaled_.clear();
  stamp_ += kStampStep;
  if (stamp_ != 0) return;
  // Every 9 hours at 60 Hz the stamps run out, and old ones would pass for new.
  for (std::uint32_t slot = 0; slot < poses_.capacity(); ++slot) poses_[slot].changes = 0;
  stamp_ = 2 * kStampStep;
}

}  // namespace tercet::detail
