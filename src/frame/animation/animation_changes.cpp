#include "frame/animation/animation_changes.h"

namespace tercet::detail {

std::size_t AnimationChanges::bytes() const {
  std::size_t sum = 0;
  for (const AnimationRecord& record : all()) {
    sum += sizeof(record) + record.timeline.playbacks.size() * sizeof(Playback) +
           record.morphs.size() * sizeof(MorphSetting);
  }
  return sum;
}

void AnimationChanges::clear() {
  for (std::size_t i = 0; i < count_; ++i) records_[i].rig = nullptr;
  count_ = indexed_ = 0;
}

AnimationRecord& AnimationChanges::add(std::uint32_t slot) {
  if (count_ == records_.size()) records_.emplace_back();
  AnimationRecord& record = records_[count_++];
  record.slot = slot;
  record.bone = kNone;
  record.timeline.playbacks.clear();
  record.morphs.clear();
  return record;
}

void AnimationChanges::merge(const AnimationChanges& latest) {
  for (; indexed_ < count_; ++indexed_) index_.edit(records_[indexed_].slot) = static_cast<std::uint32_t>(indexed_);
  for (const AnimationRecord& record : latest.all()) {
    const std::uint32_t at = index_[record.slot];
    (at < indexed_ && records_[at].slot == record.slot ? records_[at] : add(record.slot)) = record;
  }
}

}  // namespace tercet::detail
