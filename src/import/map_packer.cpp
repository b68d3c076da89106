#include "import/map_packer.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {
namespace {

// How high white stands above black in a map of heights, as a share of the map's width.
constexpr float kBumpHeight = 1.0f / 64;

std::uint8_t channelByte(float value) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0f, 1.0f) * 255));
}

// The pixel of `image` that covers pixel (x, y) of `canvas`. White where there is no image.
Pixel pixelUnder(const ImagePtr& image, const Image& canvas, int x, int y) {
  if (!image) return {255, 255, 255};
  return image->at(x * image->width / canvas.width, y * image->height / canvas.height);
}

float valueUnder(const MapChannel& source, const Image& canvas, int x, int y) {
  const Pixel pixel = pixelUnder(source.image, canvas, x, y);
  const Vec4 rgba = Vec4(pixel.r, pixel.g, pixel.b, pixel.a) / 255.0f;
  const std::size_t index = std::string_view("rgbm").find(source.channel);
  const float value = index < 4 ? rgba[static_cast<int>(index)] : glm::dot(Vec3(rgba), Vec3(0.2126f, 0.7152f, 0.0722f));
  return source.base + source.gain * value;
}

// An image as large as the larger of two, from paint(canvas, x, y).
template <class Paint>
ImagePtr paintedOver(TextureFiles& textures, const ImagePtr& one, const ImagePtr& other, const Paint& paint) {
  const Image& a = one ? *one : *other;
  const Image& b = other ? *other : *one;
  Image canvas = textures.blank(std::max(a.width, b.width), std::max(a.height, b.height));
  auto pixel = canvas.pixels.begin();
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; ++x) *pixel++ = paint(canvas, x, y);
  }
  return std::make_shared<const Image>(std::move(canvas));
}

// Normals point away from the surface, so on the whole they are far more blue than red or green.
bool holdsNormals(const Image& image) {
  std::int64_t excess = 0;
  for (const Pixel& pixel : image.pixels) excess += 2 * pixel.b - pixel.r - pixel.g;
  return excess > static_cast<std::int64_t>(image.pixels.size()) * 100;
}

}  // namespace

ImagePtr MapPacker::withOpacity(const ImagePtr& color, const MapChannel& opacity) {
  if (color == opacity.image && opacity.channel == 'm' && opacity.base == 0 && opacity.gain == 1) return color;
  ImagePtr& made = withOpacity_[{color.get(), opacity.key()}];
  if (made) return made;
  return made = paintedOver(textures_, color, opacity.image, [&](const Image& canvas, int x, int y) {
           Pixel pixel = pixelUnder(color, canvas, x, y);
           pixel.a = channelByte(valueUnder(opacity, canvas, x, y));
           return pixel;
         });
}

ImagePtr MapPacker::metalRough(const MapChannel& metal, const MapChannel& roughness) {
  ImagePtr& made = metalRough_[{metal.key(), roughness.key()}];
  if (made) return made;
  return made = paintedOver(textures_, metal.image, roughness.image, [&](const Image& canvas, int x, int y) {
           return Pixel{255, channelByte(valueUnder(roughness, canvas, x, y)),
                        channelByte(valueUnder(metal, canvas, x, y))};
         });
}

ImagePtr MapPacker::normals(const MapChannel& bump) {
  ImagePtr& made = normals_[bump.key()];
  if (made) return made;
  if (holdsNormals(*bump.image)) return made = bump.image;
  return made = paintedOver(textures_, bump.image, nullptr, [&](const Image& canvas, int x, int y) {
           const auto height = [&](int right, int down) {
             return valueUnder(bump, canvas, (x + right + canvas.width) % canvas.width,
                               (y + down + canvas.height) % canvas.height);
           };
           const float steepness = kBumpHeight * static_cast<float>(canvas.width) / 2;
           const Vec2 fall = Vec2(height(-1, 0) - height(1, 0), height(0, 1) - height(0, -1)) * steepness;
           const Vec3 encoded = glm::normalize(Vec3(fall, 1)) * 0.5f + 0.5f;
           return Pixel{channelByte(encoded.x), channelByte(encoded.y), channelByte(encoded.z)};
         });
}

AlphaMode MapPacker::alphaModeOf(const ImagePtr& image) {
  const auto [entry, added] = alphaModes_.try_emplace(image.get());
  if (!added) return entry->second;
  std::size_t clear = 0, partly = 0;
  for (const Pixel& pixel : image->pixels) {
    clear += pixel.a < 16;
    partly += pixel.a >= 16 && pixel.a < 240;
  }
  const bool mostlyEdges = partly * 4 <= clear;  // a cut-out has a thin rim of partly clear pixels
  return entry->second = clear + partly == 0 ? AlphaMode::Opaque : mostlyEdges ? AlphaMode::Mask : AlphaMode::Blend;
}

}  // namespace tercet::detail
