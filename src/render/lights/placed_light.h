#pragma once

#include <algorithm>
#include <cmath>

#include "frame/lights/light_changes.h"

namespace tercet::detail {

inline float brightnessOf(Vec3 color) { return std::max({color.r, color.g, color.b}); }

// A light where it stands in the world in one frame.
struct PlacedLight {
  struct Sphere {
    Vec3 center;
    float radius;
  };

  const LightRecord* record = nullptr;
  Vec3 position{0};
  Vec3 forward = kForward, up = kUp;  // not worked out for a plain point light
  float scale = 1;
  float range = 0;            // scaled
  int shadow = -1;            // which of the spot lights' tiles it has
  std::uint32_t address = 0;  // of its first row in tercetLights

  bool spot() const { return record->kind == LightKind::Spot; }
  float outerSine() const { return std::sqrt(1 - record->outerCosine * record->outerCosine); }

  // Ranks lights where only a few can be had.
  float brightnessFrom(Vec3 eye) const {
    const Vec3 offset = position - eye;
    return brightnessOf(record->color) / (1 + glm::dot(offset, offset));
  }

  // The smallest around all that it reaches.
  Sphere bounds() const {
    if (!spot()) return {position, range};
    const float cosine = record->outerCosine, sine = outerSine();
    if (sine > cosine) return {position + forward * (range * cosine), range * sine};
    const float radius = range / (2 * cosine);
    return {position + forward * radius, radius};
  }
};

// A light with parallel rays: the stage's sun, or a node.
struct Sun {
  Vec3 toSun = kUp;
  Vec3 color{0};
  float shadowDistance = 0;  // 0 for no shadows
};

}  // namespace tercet::detail
