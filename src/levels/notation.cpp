#include "levels/notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numbers>

#include "core/srgb.h"

namespace tercet::detail {
namespace {

constexpr double kRadiansInADegree = std::numbers::pi / 180;

// To a thousandth of a degree, and never -0.
float tidyDegrees(double angle) {
  return static_cast<float>(std::round(angle / kRadiansInADegree * 1000) / 1000) + 0.0f;
}

std::optional<Vec3> exactDegreesOf(Quat rotation) {
  const glm::dmat3 axes = glm::mat3_cast(glm::dquat(rotation));
  const Vec3 nearest(tidyDegrees(std::asin(std::clamp(-axes[2].y, -1.0, 1.0))),
                     tidyDegrees(std::atan2(axes[2].x, axes[2].z)), tidyDegrees(std::atan2(axes[0].y, axes[1].y)));
  const auto about = [&](float part) { return tidyDegrees(2 * std::atan2(double{part}, double{rotation.w})); };
  // A turn about one axis is tried first: it may be of more than half a circle, or pitch past the vertical.
  for (const Vec3 degrees :
       {Vec3(0, about(rotation.y), 0), Vec3(about(rotation.x), 0, 0), Vec3(0, 0, about(rotation.z)), nearest}) {
    if (sameBits(rotationFromDegrees(degrees), rotation)) return degrees;
  }
  return std::nullopt;
}

std::uint32_t srgbByte(float linear) {
  if (!(linear > 0)) return 0;
  return static_cast<std::uint32_t>(std::lround(std::min(encodeSrgb(linear), 1.0f) * 255));
}

}  // namespace

float angleFromDegrees(double degrees) { return static_cast<float>(degrees * kRadiansInADegree); }

Quat rotationFromDegrees(Vec3 degrees) {
  const Quat q = yawPitchRoll(angleFromDegrees(degrees.y), angleFromDegrees(degrees.x), angleFromDegrees(degrees.z));
  return {q.w + 0.0f, q.x + 0.0f, q.y + 0.0f, q.z + 0.0f};  // with no -0, so that [0, 0, 0] is kNoRotation
}

std::optional<Color> colorFromHex(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  std::uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
  return text.size() == 7 ? Color::srgb(bits) : Color::srgb(bits >> 8, static_cast<float>(bits & 255) / 255);
}

JsonValue angleToJson(float angle) {
  JsonValue tidy = JsonValue::number(tidyDegrees(angle));
  return angleFromDegrees(tidy.asDouble()) == angle ? tidy : JsonValue::number(angle / kRadiansInADegree);
}

JsonValue toJson(std::span<const float> numbers) {
  JsonValue list = JsonValue::list();
  for (const float number : numbers) list.add(JsonValue::number(number));
  return list;
}

JsonValue toJson(std::span<const std::uint32_t> numbers) {
  JsonValue list = JsonValue::list();
  for (const std::uint32_t number : numbers) list.add(JsonValue::whole(number));
  return list;
}

JsonValue toJson(Quat rotation) {
  const std::optional<Vec3> degrees = exactDegreesOf(rotation);
  return degrees ? toJson(*degrees) : toJson(Vec4(rotation.x, rotation.y, rotation.z, rotation.w));
}

JsonValue toJson(Color color) {
  std::string hex = fmt::format("#{:02x}{:02x}{:02x}", srgbByte(color.r), srgbByte(color.g), srgbByte(color.b));
  if (color.a >= 0 && color.a < 1) hex += fmt::format("{:02x}", std::lround(color.a * 255));
  if (colorFromHex(hex) == color) return JsonValue::string(hex);
  return color.a == 1 ? toJson(Vec3(color.rgba())) : toJson(color.rgba());
}

bool sameBits(std::span<const float> a, std::span<const float> b) {
  const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
  return std::ranges::equal(a, b, {}, bits, bits);
}

}  // namespace tercet::detail
