#pragma once

#include <tercet/frame/particle_style.h>

namespace tercet::detail {

inline constexpr float kLongestParticleLife = 600;  // seconds
inline constexpr float kHighestParticleRate = 1e5f;
inline constexpr int kLargestBurst = 100'000;

// NaN gives 0, or the limit nearest to that.
float withinLimits(float value, float least, float most);
Vec3 withinLimits(Vec3 value);

// With every number finite, its ranges in order, and a direction of length 1. The colours take in that of the material,
// which is kept only if it has a colour map.
ParticleStyle withinLimits(ParticleStyle style);

}  // namespace tercet::detail
