#pragma once

#include <tercet/core/math.h>

#include <cstdint>

namespace tercet {

// Linear light, with alpha not multiplied in.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;

  // From a colour as a paint program shows it, such as 0xff8800.
  static Color srgb(std::uint32_t rgb, float alpha = 1);
  static Color from(Vec4 rgba) { return {rgba.x, rgba.y, rgba.z, rgba.w}; }

  Vec4 rgba() const { return {r, g, b, a}; }

  bool operator==(const Color&) const = default;
};

inline Color mix(Color from, Color to, float share) { return Color::from(glm::mix(from.rgba(), to.rgba(), share)); }

}  // namespace tercet
