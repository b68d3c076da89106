// How a DDS file stores its texels, and how they are unpacked.
#pragma once

#include <tercet/core/image.h>

#include "core/texture_levels.h"

namespace tercet::detail {

struct DdsFormat {
  enum class Coding : std::uint8_t { Unsigned, Signed, Float, Bc1, Bc2, Bc3, Bc4, Bc5 };

  // Where a channel lies in a texel. One with no bits is absent.
  struct Channel {
    std::uint32_t shift = 0, bits = 0;
  };

  Coding coding = Coding::Unsigned;
  std::size_t bytes = 4;              // of a texel, or of a block of 4 x 4
  std::array<Channel, 4> channels{};  // red, green, blue, alpha
  float absentColor = 0;              // Direct3D 9 reads 1 where later versions read 0

  bool inBlocks() const { return coding >= Coding::Bc1; }
  bool needsFloats() const;
  std::size_t bytesOf(const TextureSize& size) const;
};

// The pixel format in a file's header, as its 32-bit words.
struct DdsPixelFormat {
  std::uint32_t flags = 0, code = 0, bits = 0;
  std::array<std::uint32_t, 4> masks{};
};

// An error has only its cause.
Result<DdsFormat> ddsFormatOf(const DdsPixelFormat& header);
Result<DdsFormat> ddsFormatOfDxgi(std::uint32_t number);

// `bytes` has format.bytesOf(size). The texels are added to the end of `texels`.
void unpackDds(const DdsFormat& format, std::span<const std::byte> bytes, const TextureSize& size,
               std::vector<Pixel>& texels);
void unpackDds(const DdsFormat& format, std::span<const std::byte> bytes, const TextureSize& size,
               std::vector<Vec4>& texels);

// Clamped to 0..1.
Pixel pixelOfTexel(Vec4 texel);

}  // namespace tercet::detail
