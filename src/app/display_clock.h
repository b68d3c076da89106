#pragma once

#include <algorithm>

#include "frame/packet.h"

namespace tercet::detail {

// Says which moment of the game a frame is to show, as ticks since the latest one.
class DisplayClock {
 public:
  void advance(const Packet& packet) {
    due_ = packet.due;
    still_ = packet.betweenTicks;
    period_ = packet.tickSeconds;
    interpolating_ = packet.stage.graphics.smoothing == Smoothing::Interpolate;
    const float lateness = std::clamp(secondsSinceDue(packet.sent), 0.0f, period_);
    lateness_ = std::max(lateness, lateness_ * kLatenessKept);
  }

  // Interpolation has nothing to show past the latest tick, so it also hangs back by the time that a tick takes.
  float ticksSince(Clock::time_point now, float speed = 1) const {
    return (secondsSinceDue(now) - (interpolating_ ? lateness_ : 0)) * speed / period_;
  }

  // Whether the latest packet is not a tick's, and so has no motion.
  bool still() const { return still_; }

 private:
  static constexpr float kLatenessKept = 0.995f;  // for each packet: the delay must not jump about

  float secondsSinceDue(Clock::time_point then) const { return std::chrono::duration<float>(then - due_).count(); }

  Clock::time_point due_;
  float period_ = 1, lateness_ = 0;
  bool interpolating_ = false, still_ = false;
};

}  // namespace tercet::detail
