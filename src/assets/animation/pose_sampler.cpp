#include "assets/animation/pose_sampler.h"

#include <cmath>

namespace tercet::detail {
namespace {

void blendInto(LocalPose& pose, const LocalPose& incoming, float share) {
  const Float4 kept(1 - share), taken(share);
  Float4* const values = pose.values.data();
  const Float4* const others = incoming.values.data();
  for (std::size_t i = 0; i < pose.values.size(); i += 3) {
    const float side = std::copysign(share, (values[i + 1] * others[i + 1]).sum().get<0>());
    const Float4 turn = values[i + 1] * kept + others[i + 1] * Float4(side);
    values[i] = values[i] * kept + others[i] * taken;
    values[i + 1] = turn * Float4(1 / std::sqrt((turn * turn).sum().get<0>()));
    values[i + 2] = values[i + 2] * kept + others[i + 2] * taken;
  }
  for (std::size_t i = 0; i < pose.weights.size(); ++i)
    pose.weights[i] = pose.weights[i] * (1 - share) + incoming.weights[i] * share;
}

}  // namespace

double Playback::timeAt(double tick, double duration) const {
  double at = time + std::max(tick - start, 0.0) * rate;
  if (loop && duration > 0 && (at < 0 || at > duration)) at -= std::floor(at / duration) * duration;
  return std::clamp(at, 0.0, duration);
}

LocalPose& PoseSampler::sample(const Rig& rig, const Timeline& timeline, double tick) {
  tick = timeline.clock(tick);
  pose_ = rig.saved;
  for (const Playback& playback : timeline.playbacks) {
    const float share = playback.shareAt(tick);
    if (share == 0) continue;
    LocalPose& target = share == 1 ? pose_ : incoming_;
    if (share < 1 || &playback != timeline.playbacks.data()) target = rig.saved;
    if (playback.clip != Playback::kSavedPose) {
      const PackedClip& clip = rig.clips[playback.clip];
      clip.sample(static_cast<float>(playback.timeAt(tick, clip.duration())), target);
    }
    if (share < 1) blendInto(pose_, incoming_, share);
  }
  return pose_;
}

}  // namespace tercet::detail
