// What an object is playing, as a function of the tick. So nothing need be done or sent for time to pass.
#pragma once

#include <algorithm>
#include <limits>

#include "assets/animation/rig.h"

namespace tercet::detail {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

struct Playback {
  static constexpr std::uint32_t kSavedPose = 0xffffffff;

  std::uint32_t clip = kSavedPose;
  bool loop = true;
  double start = 0, time = 0;  // a tick, and the seconds into the clip at it
  double rate = 0;             // seconds in a tick
  double fadeStart = 0, fadeTicks = 0;

  double timeAt(double tick, double duration) const;

  // How much of what lies below it is covered.
  float shareAt(double tick) const {
    return fadeTicks > 0 ? static_cast<float>(std::clamp((tick - fadeStart) / fadeTicks, 0.0, 1.0)) : 1;
  }
};

struct Timeline {
  std::vector<Playback> playbacks{};  // each fades in over those before it, and the first over the saved pose
  double pausedAt = kNever;

  double clock(double tick) const { return std::min(tick, pausedAt); }
};

// It keeps its memory from one pose to the next.
class PoseSampler {
 public:
  LocalPose& sample(const Rig& rig, const Timeline& timeline, double tick);

 private:
  LocalPose pose_, incoming_;
};

}  // namespace tercet::detail
