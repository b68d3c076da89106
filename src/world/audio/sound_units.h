// A sound's time is whole nanoseconds. Adding them is exact, so a game that is saved and loaded goes on the same.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tercet::detail {

inline constexpr std::int64_t kNanosPerSecond = 1'000'000'000;
inline constexpr float kLoudestVolume = 4, kLowestPitch = 1.0f / 16, kHighestPitch = 8;

// A float holds any number of ticks up to this.
inline constexpr float kLongestSoundFade = 1 << 24;

// Unlike std::clamp, it lets no NaN through.
inline float keptWithin(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

inline double secondsOfNanos(std::int64_t nanos) { return static_cast<double>(nanos) / kNanosPerSecond; }

// Rounded up, so that a clip of a whole number of ticks ends on time.
inline std::int64_t nanosPerTick(float pitch, double tickRate) {
  return static_cast<std::int64_t>(std::ceil(static_cast<double>(pitch) * kNanosPerSecond / tickRate));
}

}  // namespace tercet::detail
