#include "scene/transforms.h"

namespace tercet::detail {

void Transforms::reserve(std::size_t slots) {
  poses_.reserve(slots);
  changed_.resize(poses_.capacity() + 2 * std::size_t{kMostHeld});
}

void Transforms::spawn(std::uint32_t slot) {
  catchUp();
  lastMoved_ = slot;
  reserve(std::size_t{slot} + 1);
  poses_[slot] = {};
  scales_.reset(slot);
  note(slot, kCut | kSpawned);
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

void Transforms::forgetChanges() {
  catchUp();
  directMoves_ = 0;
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
