// How a .tmesh stores pixels: without loss, and so that unpacking is much quicker than decoding a PNG.
#pragma once

#include <tercet/core/image.h>

namespace tercet::detail::tmesh {

struct PackedImage {
  enum class Encoding : std::uint8_t {
    Raw,
    Zstd,         // best for flat colours and repeats
    Differences,  // zstd, after each row is split into channels and taken from the row above; best for photographs
  };

  int width = 0, height = 0;
  Encoding encoding = Encoding::Raw;
  std::vector<std::byte> bytes{};
};

// In whichever encoding is smallest.
PackedImage packImage(const Image& image);

// The size is within kMaxImageSize. Throws BadFile.
Image unpackImage(const PackedImage& packed);

}  // namespace tercet::detail::tmesh
