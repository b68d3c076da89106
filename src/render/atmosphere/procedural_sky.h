// The procedural sky is four colours, each spread over the sphere in a fixed way. Blurring is linear, so the spreads
// are blurred once, and a sun that moves changes nothing but the colours.
#pragma once

#include <tercet/frame/atmosphere.h>

#include <array>

#include "render/atmosphere/panorama.h"

namespace tercet::detail {

// By the angle from straight up: the zenith's share in red, the horizon's in green, and the rest is the ground's.
// In blue, the glow at that angle from the sun.
Panorama proceduralSkyShares();

// The coefficients of 1, the cosine and its square that give the shares at the poles and the equator. The roughest
// level has next to nothing else in it.
std::array<Vec4, 3> quadraticThrough(const Panorama& shares);

struct SkyColors {
  Vec4 zenith{0}, horizon{0}, ground{0}, glow{0};

  // `sunHeight` is the sine of the sun's angle above the horizon.
  static SkyColors of(const Sky& sky, float sunHeight);
};

}  // namespace tercet::detail
