#include "world/particles/spray_limits.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {
namespace {

// This keeps the shader's squares and products finite.
constexpr float kLargestParticleValue = 1e6f;

Vec2 orderedRange(Vec2 range, float least, float most) {
  const float a = withinLimits(range.x, least, most), b = withinLimits(range.y, least, most);
  return {std::min(a, b), std::max(a, b)};
}

}  // namespace

float withinLimits(float value, float least, float most) {
  return std::clamp(std::isnan(value) ? 0 : value, least, most);
}

Vec3 withinLimits(Vec3 value) {
  for (int i = 0; i < 3; ++i) value[i] = withinLimits(value[i], -kLargestParticleValue, kLargestParticleValue);
  return value;
}

ParticleStyle withinLimits(ParticleStyle style) {
  style.lifetime = orderedRange(style.lifetime, 0, kLongestParticleLife);
  style.speed = orderedRange(style.speed, -kLargestParticleValue, kLargestParticleValue);
  style.direction = withinLimits(style.direction);
  style.direction = glm::length(style.direction) > 1e-12f ? glm::normalize(style.direction) : kUp;
  style.spread = withinLimits(style.spread, 0, kPi);
  style.volume = glm::abs(withinLimits(style.volume));
  style.gravity = withinLimits(style.gravity);
  for (float* amount : {&style.drag, &style.spin, &style.size.x, &style.size.y, &style.stretch})
    *amount = withinLimits(*amount, 0, kLargestParticleValue);
  for (float* share : {&style.sizeVariation, &style.fadeIn, &style.fadeOut}) *share = withinLimits(*share, 0, 1);
  for (Color* color : {&style.color, &style.endColor}) {
    const Vec4 tinted = color->rgba() * (style.material ? style.material->color.rgba() : Vec4(1));
    *color = Color::from(Vec4(glm::max(withinLimits(Vec3(tinted)), 0.0f), withinLimits(tinted.a, 0, 1)));
  }
  if (style.material && !style.material->colorMap.image) style.material = nullptr;
  return style;
}

}  // namespace tercet::detail
