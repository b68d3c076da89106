#include "assets/tmesh/packed_image.h"

#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "assets/tmesh/layout.h"

namespace tercet::detail::tmesh {
namespace {

using Encoding = PackedImage::Encoding;

constexpr int kZstdLevel = 6;

std::vector<std::byte> compressed(std::span<const std::byte> plain) {
  std::vector<std::byte> bytes(ZSTD_compressBound(plain.size()));
  const std::size_t size = ZSTD_compress(bytes.data(), bytes.size(), plain.data(), plain.size(), kZstdLevel);
  if (ZSTD_isError(size)) throw std::bad_alloc();
  bytes.resize(size);
  bytes.resize(std::max(size, plain.size() / kMostExpansion));
  return bytes;
}

// Whatever follows the frame is padding.
void decompress(std::span<const std::byte> bytes, std::span<std::byte> plain) {
  std::uint32_t magic = 0;  // the library would also take the frames of its old versions
  if (bytes.size() >= sizeof magic) std::memcpy(&magic, bytes.data(), sizeof magic);
  const std::size_t frame = magic == ZSTD_MAGICNUMBER ? ZSTD_findFrameCompressedSize(bytes.data(), bytes.size()) : 0;
  if (ZSTD_isError(frame) || ZSTD_decompress(plain.data(), plain.size(), bytes.data(), frame) != plain.size()) {
    reject("has an image that does not unpack to its size");
  }
}

std::uint8_t wrapped(int value) { return static_cast<std::uint8_t>(value); }

// Red and blue are also taken from green, since the channels of a photograph change together.
std::vector<std::uint8_t> differencesOf(const Image& image) {
  const auto width = static_cast<std::size_t>(image.width);
  const std::vector<Pixel> zeros(width, Pixel{0, 0, 0, 0});
  std::vector<std::uint8_t> rows(image.pixels.size() * sizeof(Pixel));
  for (std::size_t first = 0; first < image.pixels.size(); first += width) {
    const Pixel* row = &image.pixels[first];
    const Pixel* above = first == 0 ? zeros.data() : row - width;
    std::uint8_t* out = &rows[first * sizeof(Pixel)];
    for (std::size_t x = 0; x < width; ++x) {
      const int green = row[x].g - above[x].g;
      out[x] = wrapped(row[x].r - above[x].r - green);
      out[width + x] = wrapped(green);
      out[2 * width + x] = wrapped(row[x].b - above[x].b - green);
      out[3 * width + x] = wrapped(row[x].a - above[x].a);
    }
  }
  return rows;
}

// In place: each row of differences lies where its pixels go.
void undoDifferences(Image& image) {
  const auto width = static_cast<std::size_t>(image.width);
  const std::vector<Pixel> zeros(width, Pixel{0, 0, 0, 0});
  std::vector<std::uint8_t> copy(width * sizeof(Pixel));
  const std::uint8_t* in = copy.data();
  for (std::size_t first = 0; first < image.pixels.size(); first += width) {
    Pixel* row = &image.pixels[first];
    const Pixel* above = first == 0 ? zeros.data() : row - width;
    std::memcpy(copy.data(), row, copy.size());
    for (std::size_t x = 0; x < width; ++x) {
      const int green = in[width + x];
      row[x] = {wrapped(above[x].r + in[x] + green), wrapped(above[x].g + green),
                wrapped(above[x].b + in[2 * width + x] + green), wrapped(above[x].a + in[3 * width + x])};
    }
  }
}

}  // namespace

PackedImage packImage(const Image& image) {
  const std::span<const std::byte> raw = std::as_bytes(std::span(image.pixels));
  PackedImage packed{image.width, image.height, Encoding::Zstd, compressed(raw)};
  const std::vector<std::uint8_t> differences = differencesOf(image);
  if (std::vector<std::byte> other = compressed(std::as_bytes(std::span(differences)));
      other.size() < packed.bytes.size()) {
    packed.encoding = Encoding::Differences;
    packed.bytes = std::move(other);
  }
  if (raw.size() <= packed.bytes.size()) {
    packed.encoding = Encoding::Raw;
    packed.bytes.assign(raw.begin(), raw.end());
  }
  return packed;
}

Image unpackImage(const PackedImage& packed) {
  const std::size_t pixels = static_cast<std::size_t>(packed.width) * static_cast<std::size_t>(packed.height);
  const std::size_t size = pixels * sizeof(Pixel), stored = packed.bytes.size();
  if (packed.encoding == Encoding::Raw ? stored != size : stored < size / kMostExpansion) {
    reject("has {} bytes for an image of {} x {}", stored, packed.width, packed.height);
  }
  Image image{packed.width, packed.height, std::vector<Pixel>(pixels)};
  const std::span<std::byte> target = std::as_writable_bytes(std::span(image.pixels));
  if (packed.encoding == Encoding::Raw) {
    std::ranges::copy(packed.bytes, target.begin());
  } else {
    decompress(packed.bytes, target);
  }
  if (packed.encoding == Encoding::Differences) undoDifferences(image);
  return image;
}

}  // namespace tercet::detail::tmesh
