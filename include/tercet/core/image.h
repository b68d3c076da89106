#pragma once

#include <tercet/core/math.h>
#include <tercet/core/result.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tercet {

namespace detail {
struct TextureLevels;
}

struct Pixel {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  bool operator==(const Pixel&) const = default;
};

// The largest width or height of an image or a frame, in pixels.
inline constexpr int kMaxImageSize = 16384;

struct Image {
  int width = 0, height = 0;
  std::vector<Pixel> pixels{};  // row by row from the top

  // Empty, or each pixel's linear light, which may be above 1. A sky uses it in place of `pixels`.
  std::vector<Vec3> radiance{};

  // Null, or the faces, layers and mipmaps of a cube or a DDS file, which are then what is drawn. `pixels` is a copy of
  // the first; reset this if you change them.
  std::shared_ptr<const detail::TextureLevels> levels{};

  // Whether the size is within the limit and agrees with the number of pixels.
  bool valid() const;

  Pixel at(int x, int y) const;

  // A cube texture for effects, from square faces of one size: +X, -X, +Y, -Y, +Z and -Z, laid out as in Direct3D.
  static Image cube(const std::array<Image, 6>& faces);

  // PNG, JPEG, TGA, BMP, DDS or Radiance HDR. `name` stands for the file in an error.
  static Result<Image> decode(std::span<const std::byte> bytes, const std::string& name);
  static Result<Image> load(const std::filesystem::path& file);

  // On failure, a file that was already there is left as it was.
  Result<void> savePng(const std::filesystem::path& file) const;
};

using ImagePtr = std::shared_ptr<const Image>;

}  // namespace tercet
