#include "world/animation/clip_player.h"

#include <cmath>
#include <utility>

namespace tercet::detail {
namespace {

// Of fades that interrupt each other.
constexpr std::size_t kMostPlaybacks = 8;

// Times are floats, so 0.1 seconds is a little more than 6 ticks at 60 Hz. As a share of the time.
constexpr double kRounding = 1e-6;

double fadeEnd(const Playback& playback) {
  return playback.fadeStart + std::ceil(playback.fadeTicks * (1 - kRounding));
}

}  // namespace

double ClipPlayer::time(TickTime now) const {
  if (!hasClip()) return 0;
  if (ended(now)) return speed_ < 0 ? 0 : duration_;
  return timeline_.playbacks.back().timeAt(timeline_.clock(now.tick), duration_);
}

double ClipPlayer::endTick() const {
  if (!hasClip() || loop_ || speed_ == 0) return kNever;
  const Playback& top = timeline_.playbacks.back();
  const double left = (speed_ < 0 ? top.time : duration_ - top.time) - kRounding * duration_;
  return top.start + std::max(std::ceil(left / std::abs(top.rate)), 0.0);
}

bool ClipPlayer::moving(TickTime now) const {
  if (paused() || timeline_.playbacks.empty()) return false;
  return timeline_.playbacks.back().fadeTicks > 0 || (hasClip() && speed_ != 0 && !ended(now));
}

void ClipPlayer::start(std::uint32_t clip, float duration, float fade, TickTime now) {
  const double clock = timeline_.clock(now.tick);
  if (fade <= 0) timeline_.playbacks.clear();
  if (timeline_.playbacks.size() == kMostPlaybacks) dropFaintest(clock);
  duration_ = duration;
  if (clip == Playback::kSavedPose && timeline_.playbacks.empty()) return;
  timeline_.playbacks.push_back({.clip = clip,
                                 .loop = loop_,
                                 .start = clock,
                                 .time = speed_ < 0 ? duration : 0,
                                 .rate = speed_ / now.rate,
                                 .fadeStart = clock,
                                 .fadeTicks = std::max(fade, 0.0f) * now.rate});
}

// The first stays, since the saved pose would show in its place.
void ClipPlayer::dropFaintest(double clock) {
  std::vector<Playback>& playbacks = timeline_.playbacks;
  std::size_t faintest = 1;
  float least = 2, uncovered = 1;
  for (std::size_t i = playbacks.size(); i-- > 1;) {
    const float share = playbacks[i].shareAt(clock);
    if (share * uncovered < least) faintest = i;
    least = std::min(least, share * uncovered);
    uncovered *= 1 - share;
  }
  playbacks.erase(playbacks.begin() + static_cast<std::ptrdiff_t>(faintest));
}

void ClipPlayer::seek(double seconds, TickTime now) {
  if (!hasClip()) return;
  Playback& top = timeline_.playbacks.back();
  top.start = timeline_.clock(now.tick);
  top.time = seconds;
  top.time = top.timeAt(top.start, duration_);
  endIsDue_ = !ended(now);
}

void ClipPlayer::setSpeed(float speed, TickTime now) {
  const double at = time(now);
  speed_ = speed;
  if (hasClip()) timeline_.playbacks.back().rate = speed / now.rate;
  seek(at, now);
}

void ClipPlayer::setLooping(bool loop, TickTime now) {
  const double at = time(now);
  loop_ = loop;
  if (hasClip()) timeline_.playbacks.back().loop = loop;
  seek(at, now);
}

void ClipPlayer::setPaused(bool paused, TickTime now) {
  const double lost = now.tick - timeline_.clock(now.tick);
  timeline_.pausedAt = paused ? now.tick : kNever;
  for (Playback& playback : timeline_.playbacks) {
    playback.start += lost;
    playback.fadeStart += lost;
  }
}

void ClipPlayer::rebind(const Rig* from, const Rig* to, TickTime now) {
  const double at = time(now);
  for (Playback& playback : timeline_.playbacks) {
    if (playback.clip == Playback::kSavedPose) continue;
    playback.clip =
        to ? to->findClip(from->clipName(playback.clip)).value_or(Playback::kSavedPose) : Playback::kSavedPose;
  }
  if (!hasClip()) timeline_.playbacks.clear();
  duration_ = hasClip() ? to->clips[clip()].duration() : 0;
  const bool wasDue = endIsDue_;
  seek(at, now);
  endIsDue_ |= wasDue;  // a clip that has become too short has still ended
}

double ClipPlayer::nextEvent() const {
  if (paused()) return kNever;
  double next = endIsDue_ ? endTick() : kNever;
  for (const Playback& playback : timeline_.playbacks) {
    if (playback.fadeTicks > 0) next = std::min(next, fadeEnd(playback));
  }
  return next;
}

bool ClipPlayer::dropCovered(TickTime now) {
  std::vector<Playback>& playbacks = timeline_.playbacks;
  for (std::size_t i = playbacks.size(); i-- > 0;) {
    if (playbacks[i].fadeTicks == 0 || fadeEnd(playbacks[i]) > timeline_.clock(now.tick)) continue;
    playbacks[i].fadeTicks = 0;
    const std::size_t covered = playbacks[i].clip == Playback::kSavedPose ? i + 1 : i;
    playbacks.erase(playbacks.begin(), playbacks.begin() + static_cast<std::ptrdiff_t>(covered));
    return true;
  }
  return false;
}

bool ClipPlayer::takeEnd(TickTime now) { return ended(now) && std::exchange(endIsDue_, false); }

}  // namespace tercet::detail
