// How a level spells angles, rotations and colours. Each is written in the readable form only if that reads back as
// the very same bits.
#pragma once

#include <tercet/core/color.h>

#include <optional>
#include <span>

#include "levels/json.h"

namespace tercet::detail {

float angleFromDegrees(double degrees);

// About Z, then X, then Y, each anticlockwise as seen from the axis's tip.
Quat rotationFromDegrees(Vec3 degrees);

// "#rrggbb" or "#rrggbbaa", in sRGB.
std::optional<Color> colorFromHex(std::string_view text);

JsonValue angleToJson(float angle);
JsonValue toJson(std::span<const float> numbers);
JsonValue toJson(std::span<const std::uint32_t> numbers);
JsonValue toJson(Quat rotation);
JsonValue toJson(Color color);
inline JsonValue toJson(Vec2 v) { return toJson(std::span<const float>(&v.x, 2)); }
inline JsonValue toJson(Vec3 v) { return toJson(std::span<const float>(&v.x, 3)); }
inline JsonValue toJson(Vec4 v) { return toJson(std::span<const float>(&v.x, 4)); }

// Unlike ==, it tells 0 from -0, as the world's hash does.
bool sameBits(std::span<const float> a, std::span<const float> b);
inline bool sameBits(Vec3 a, Vec3 b) { return sameBits(std::span(&a.x, 3), std::span(&b.x, 3)); }
inline bool sameBits(Quat a, Quat b) { return sameBits(std::span(&a[0], 4), std::span(&b[0], 4)); }

}  // namespace tercet::detail
