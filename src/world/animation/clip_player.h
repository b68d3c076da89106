#pragma once

#include "assets/animation/pose_sampler.h"

namespace tercet::detail {

// The moment of a change, and how ticks become seconds.
struct TickTime {
  double tick = 0, rate = 60;
};

// Edits one object's Timeline. Its speed, looping and pause are kept when there is no clip, and apply to the next.
class ClipPlayer {
 public:
  const Timeline& timeline() const { return timeline_; }
  std::uint32_t clip() const {
    return timeline_.playbacks.empty() ? Playback::kSavedPose : timeline_.playbacks.back().clip;
  }
  bool hasClip() const { return clip() != Playback::kSavedPose; }
  float duration() const { return duration_; }
  float speed() const { return speed_; }
  bool looping() const { return loop_; }
  bool paused() const { return timeline_.pausedAt != kNever; }
  double time(TickTime now) const;
  bool ended(TickTime now) const { return hasClip() && timeline_.clock(now.tick) >= endTick(); }

  // Whether the pose may differ in a later tick.
  bool moving(TickTime now) const;

  // For the next start(), which begins at the end that the speed leaves from.
  void choose(float speed, bool loop) {
    speed_ = speed;
    loop_ = loop;
  }
  void start(std::uint32_t clip, float duration, float fade, TickTime now);

  // Jumping to the end is not running to it, unless expectEnd() follows.
  void seek(double seconds, TickTime now);
  void expectEnd() { endIsDue_ = true; }

  void setSpeed(float speed, TickTime now);
  void setLooping(bool loop, TickTime now);
  void setPaused(bool paused, TickTime now);

  // The same clips by name, at the same times. Those that `to` lacks become the saved pose. Either may be null.
  void rebind(const Rig* from, const Rig* to, TickTime now);

  // The first tick in which one of the next two has something to do.
  double nextEvent() const;
  bool dropCovered(TickTime now);
  bool takeEnd(TickTime now);  // true once each time the clip runs to its end

  // For saved games. The duration is that of the last playback's clip.
  bool endIsDue() const { return endIsDue_; }
  void restore(Timeline timeline, float duration, bool endIsDue) {
    timeline_ = std::move(timeline);
    duration_ = duration;
    endIsDue_ = endIsDue;
  }

 private:
  double endTick() const;
  void dropFaintest(double clock);

  Timeline timeline_;
  float duration_ = 0, speed_ = 1;
  bool loop_ = true, endIsDue_ = false;
};

}  // namespace tercet::detail
