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
  changedAgain_.push_back(slot);
  return changes & ~std::uint32_t{kSeen};
}

void Transforms::forgetChanges() {
  catchUp();
  directMoves_ = 0;
  changedCount_ = seenCount_ = 0;
  changedAgain_.clear();
  rescaled_.clear();
  stamp_ += kStampStep;
  if (stamp_ != 0) return;
  // Every 19 hours at 60 Hz the stamps run out, and old ones would pass for new.
  for (std::uint32_t slot = 0; slot < poses_.capacity(); ++slot) poses_[slot].changes = 0;
  stamp_ = 2 * kStampStep;
}

}  // namespace tercet::detail
