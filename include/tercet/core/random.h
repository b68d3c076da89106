#pragma once

#include <tercet/core/math.h>

#include <cstdint>

namespace tercet {

// SplitMix64. Unlike the standard distributions, it gives the same numbers with every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed = 1) : state_(seed) {}

  std::uint64_t bits();

  // From 0 up to but not including `count`; 0 when `count` is 0.
  std::uint32_t below(std::uint32_t count);

  // From 0 up to but not including 1.
  float unit();

  float between(float low, float high) { return low + (high - low) * unit(); }
  Vec3 between(Vec3 low, Vec3 high);
  bool chance(float probability) { return unit() < probability; }

  // Random(state()) continues the same sequence.
  std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace tercet
