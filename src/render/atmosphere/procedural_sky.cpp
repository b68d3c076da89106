#include "render/atmosphere/procedural_sky.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {
namespace {

// How the day's colours are tinted with the sun on the horizon, and long after it has set.
constexpr Vec4 kDuskZenith{0.5f, 0.34f, 0.3f, 0}, kDuskHorizon{0.62f, 0.36f, 0.33f, 0},
    kDuskGround{0.3f, 0.22f, 0.22f, 0};
constexpr Vec4 kNightTint{0.012f, 0.014f, 0.024f, 0};

constexpr Vec4 kDayGlow{0.42f, 0.36f, 0.26f, 0}, kDuskGlow{1.7f, 0.72f, 0.04f, 0};

}  // namespace

// sharpSky() in atmosphere.hlsli has the same formulas.
Panorama proceduralSkyShares() {
  Panorama shares(Panorama::kLeastWidth);
  for (int y = 0; y < shares.height(); ++y) {
    const float height = std::cos(shares.polarAngle(y));
    const float zenith = height > 0 ? 1 - std::exp(-4.5f * height) : 0;
    const float ground = glm::smoothstep(0.0f, 0.2f, -height);
    const float glow = 0.6f * std::exp(-24 * (1 - height)) + 0.4f * std::exp(-2.7f * (1 - height));
    std::fill_n(shares.row(y), shares.width, Vec4(zenith, 1 - zenith - ground, glow, 1));
  }
  return shares;
}

std::array<Vec4, 3> quadraticThrough(const Panorama& shares) {
  const int middle = shares.height() / 2;
  const Vec4 top = *shares.row(0), bottom = *shares.row(shares.height() - 1);
  const Vec4 level = (*shares.row(middle - 1) + *shares.row(middle)) / 2.0f;
  return {level, (top - bottom) / 2.0f, (top + bottom) / 2.0f - level};
}

SkyColors SkyColors::of(const Sky& sky, float sunHeight) {
  const float day = glm::smoothstep(-0.05f, 0.4f, sunHeight), twilight = glm::smoothstep(-0.25f, 0.03f, sunHeight);
  const auto tinted = [&](Color color, Vec4 dusk) {
    return color.rgba() * glm::mix(kNightTint, glm::mix(dusk, Vec4(1), day), twilight * twilight) * sky.intensity;
  };
  return {.zenith = tinted(sky.zenith, kDuskZenith),
          .horizon = tinted(sky.horizon, kDuskHorizon),
          .ground = tinted(sky.ground, kDuskGround),
          .glow = glm::mix(kDuskGlow, kDayGlow, day) * (twilight * sky.intensity)};
}

}  // namespace tercet::detail
