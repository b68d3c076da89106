#pragma once

#include <tercet/core/math.h>

#include <array>

namespace tercet::detail {

// Corner in hud.hlsl.
struct HudVertex {
  static constexpr float kBox = 0, kLetter = 1, kImage = -1;

  Vec2 position;
  float kind;
  Vec4 box;
  Vec2 uv, fromCenter;
  Vec4 color;
};

// Clockwise from the top left.
using HudQuad = std::array<HudVertex, 4>;

}  // namespace tercet::detail
