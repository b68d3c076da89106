#include "render/effects/stand_ins.h"

#include <tercet/core/random.h>

#include <algorithm>

namespace tercet::detail {
namespace {

Pixel pixelFrom(Vec3 shown) {
  const glm::u8vec3 bytes(glm::round(glm::clamp(shown, 0.0f, 1.0f) * 255.0f));
  return {bytes.r, bytes.g, bytes.b};
}

template <class Paint>
Image painted(int width, int height, const Paint& paint) {
  Image image{width, height};
  image.pixels.reserve(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.pixels.push_back(pixelFrom(paint((Vec2(x, y) + 0.5f) / Vec2(width, height))));
  }
  return image;
}

// Blue above a bright horizon, and brown below, so that what mirrors it has a shape. `height` is from -1 to 1.
Vec3 daylightAt(float height) {
  const Vec3 horizon(0.92f, 0.94f, 0.97f), zenith(0.3f, 0.5f, 0.85f), ground(0.36f, 0.31f, 0.26f);
  return height > 0 ? glm::mix(horizon, zenith, std::sqrt(height))
                    : glm::mix(horizon, ground, std::min(-8 * height, 1.0f));
}

Image daylightCube() {
  constexpr int kSize = 32;
  const auto length = [](Vec2 uv) { return glm::length(Vec3(uv * 2.0f - 1.0f, 1)); };
  const Image side = painted(kSize, kSize, [&](Vec2 uv) { return daylightAt((1 - 2 * uv.y) / length(uv)); });
  const Image top = painted(kSize, kSize, [&](Vec2 uv) { return daylightAt(1 / length(uv)); });
  const Image bottom = painted(kSize, kSize, [](Vec2) { return daylightAt(-1); });
  return Image::cube({side, side, top, bottom, side, side});
}

Image noiseImage() {
  Random random(1);
  return painted(32, 32, [&](Vec2) { return Vec3{random.between(0, 1), random.between(0, 1), random.between(0, 1)}; });
}

}  // namespace

Image standInImage(StandIn which, TextureKind kind) {
  switch (which) {
    case StandIn::White: break;
    case StandIn::Black: return {1, 1, {{0, 0, 0}}};
    case StandIn::Grey: return {1, 1, {{128, 128, 128}}};
    case StandIn::FlatNormal: return {1, 1, {{128, 128, 255}}};
    case StandIn::Noise: return noiseImage();
    case StandIn::Ramp: return painted(64, 1, [](Vec2 uv) { return Vec3(uv.x); });
    case StandIn::Surroundings:
      if (kind == TextureKind::Cube) return daylightCube();
      return painted(1, 64, [](Vec2 uv) { return daylightAt(1 - 2 * uv.y); });
  }
  return {1, 1, {{255, 255, 255}}};
}

}  // namespace tercet::detail
