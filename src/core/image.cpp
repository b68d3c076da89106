#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <tercet/core/image.h>

#include <cstring>
#include <memory>

#include "core/files.h"

namespace tercet {

bool Image::valid() const {
  return width > 0 && height > 0 && width <= kMaxImageSize && height <= kMaxImageSize &&
         pixels.size() == static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
}

Pixel Image::at(int x, int y) const {
  if (x < 0 || y < 0 || x >= width || y >= height) {
    fail(fmt::format("pixel ({}, {}) is outside an image of {} x {}", x, y, width, height));
  }
  return pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x)];
}

Result<Image> Image::decode(std::span<const std::byte> bytes, const std::string& name) {
  if (bytes.size() > detail::kMaxFileBytes) return Error{name, "is too large to be an image"};
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  Image image;
  int channels = 0;
  if (!stbi_info_from_memory(data, size, &image.width, &image.height, &channels)) {
    return Error{name, "is not a PNG, JPEG, TGA or BMP image"};
  }
  if (image.width > kMaxImageSize || image.height > kMaxImageSize) {
    return Error{name, fmt::format("is {} x {} pixels; the limit is {}", image.width, image.height, kMaxImageSize)};
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4), stbi_image_free);
  if (!decoded || image.width <= 0 || image.height <= 0) return Error{name, "is a damaged or truncated image"};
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
