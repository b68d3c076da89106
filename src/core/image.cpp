#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <tercet/core/image.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <memory>

#include "core/dds/dds.h"
#include "core/files.h"
#include "core/radiance/radiance.h"
#include "core/texture_levels.h"

namespace tercet {
namespace {

// stb makes up the pixels that a truncated BMP or TGA lacks, so their lengths are checked here.
bool lacksPixels(std::span<const std::byte> bytes, std::size_t width, std::size_t height) {
  const auto number = [&](std::size_t at, std::size_t length) {
    std::size_t value = 0;
    while (length-- > 0) value = value << 8 | (at + length < bytes.size() ? std::size_t(bytes[at + length]) : 0);
    return value;
  };
  if (number(0, 1) == 'B' && number(1, 1) == 'M') {
    const std::size_t rowBits = width * number(number(14, 4) == 12 ? 24 : 28, 2);
    return number(10, 4) + (rowBits + 31) / 32 * 4 * (height - 1) + (rowBits + 7) / 8 > bytes.size();
  }
  if (number(1, 1) > 1) return false;  // TGA has no signature, but only its second byte is so small

  const std::size_t pixelBytes = (number(16, 1) + 7) / 8;
  std::size_t end = 18 + number(0, 1) + number(1, 1) * number(5, 2) * ((number(7, 1) + 7) / 8);
  if (const bool runLengths = number(2, 1) >= 8; !runLengths) return end + width * height * pixelBytes > bytes.size();
  for (std::size_t pixels = 0; pixels < width * height && end <= bytes.size();) {
    const std::size_t head = number(end, 1), count = (head & 127) + 1;
    pixels += count;
    end += 1 + (head & 128 ? 1 : count) * pixelBytes;
  }
  return end > bytes.size();
}

}  // namespace

bool Image::valid() const {
  return width > 0 && height > 0 && width <= kMaxImageSize && height <= kMaxImageSize &&
         pixels.size() == static_cast<std::size_t>(width) * static_cast<std::size_t>(height) &&
         (radiance.empty() || radiance.size() == pixels.size());
}

Pixel Image::at(int x, int y) const {
  if (x < 0 || y < 0 || x >= width || y >= height) {
    fail(fmt::format("pixel ({}, {}) is outside an image of {} x {}", x, y, width, height));
  }
  const std::size_t index = static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
  if (index >= pixels.size()) fail(fmt::format("an image of {} x {} has only {} pixels", width, height, pixels.size()));
  return pixels[index];
}

Image Image::cube(const std::array<Image, 6>& faces) {
  const int size = faces[0].width;
  const bool floats = std::ranges::none_of(faces, [](const Image& face) { return face.radiance.empty(); });
  detail::TextureLevels all{.kind = detail::TextureKind::Cube, .size = {size, size, 6}};
  floats ? all.floats.resize(1) : all.bytes.resize(1);
  for (const Image& face : faces) {
    if (!face.valid() || face.width != size || face.height != size)
      fail("the faces of a cube must be valid square images of one size");
    if (floats) {
      std::ranges::transform(face.radiance, std::back_inserter(all.floats[0]),
                             [](Vec3 light) { return Vec4(light, 1); });
    } else {
      all.bytes[0].insert(all.bytes[0].end(), face.pixels.begin(), face.pixels.end());
    }
  }
  Image image = faces[0];
  image.levels = std::make_shared<const detail::TextureLevels>(std::move(all));
  return image;
}

Result<Image> Image::decode(std::span<const std::byte> bytes, const std::string& name) {
  if (bytes.size() > detail::kMaxFileBytes) return Error{name, "is too large to be an image"};
  if (detail::isRadiance(bytes)) return detail::decodeRadiance(bytes, name);
  if (detail::isDds(bytes)) return detail::decodeDds(bytes, name);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  Image image;
  int channels = 0;
  if (!stbi_info_from_memory(data, size, &image.width, &image.height, &channels)) {
    return Error{name, "is not a PNG, JPEG, TGA, BMP, DDS or HDR image"};
  }
  // A BMP stored from the top down has a negative height.
  const auto width = static_cast<std::size_t>(std::llabs(image.width));
  const auto height = static_cast<std::size_t>(std::llabs(image.height));
  if (width > kMaxImageSize || height > kMaxImageSize) {
    return Error{name, fmt::format("is {} x {} pixels; the limit is {}", width, height, kMaxImageSize)};
  }
  const Error damaged{name, "is a damaged or truncated image"};
  if (width == 0 || height == 0 || lacksPixels(bytes, width, height)) return damaged;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4), stbi_image_free);
  if (!decoded || image.width <= 0 || image.height <= 0) return damaged;
  image.pixels.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
  std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

Result<Image> Image::load(const std::filesystem::path& file) {
  const Result<std::vector<std::byte>> bytes = detail::readFile(file);
  if (!bytes) return bytes.error();
  return decode(bytes.value(), detail::toUtf8(file));
}

Result<void> Image::savePng(const std::filesystem::path& file) const {
  if (!valid()) {
    return Error{detail::toUtf8(file),
                 fmt::format("cannot be made of {} x {} from {} pixels", width, height, pixels.size())};
  }
  std::vector<std::byte> png;
  const auto append = [](void* target, void* data, int size) {
    auto& bytes = *static_cast<std::vector<std::byte>*>(target);
    bytes.insert(bytes.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + size);
  };
  if (!stbi_write_png_to_func(append, &png, width, height, 4, pixels.data(), 0)) {
    return Error{detail::toUtf8(file), "cannot be encoded: out of memory"};
  }
  return detail::replaceFile(file, png);
}

}  // namespace tercet
