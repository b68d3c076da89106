#include "scene/transforms.h"

namespace tercet::detail {

void Transforms::spawn(std::uint32_t slot) {
  poses_.reserve(std::size_t{slot} + 1);
  changed_.resize(poses_.capacity());
  poses_[slot] = {};
  scales_.reset(slot);
  note(slot, kCut | kSpawned);
}

void Transforms::setScale(std::uint32_t slot, Vec3 scale) {
  if (scale == scales_[slot]) return;
  const Pose& pose = poses_[slot];
  if ((pose.changes & (kStampMask | kScaleSet)) != (stamp_ | kScaleSet)) rescaled_.push_back({slot, scales_[slot]});
  note(slot, kScaleSet);
  scales_.edit(slot) = scale;
}

void Transforms::forgetChanges() {
  changedCount_ = 0;
  rescaled_.clear();
  stamp_ += kStampStep;
  if (stamp_ != 0) return;
  // Every 39 hours at 60 Hz the stamps run out, and old ones would pass for new.
  for (std::uint32_t slot = 0; slot < poses_.capacity(); ++slot) poses_[slot].changes = 0;
  stamp_ = 2 * kStampStep;
}

}  // namespace tercet::detail
