#include <squish.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/packing.hpp>

#include "core/dds/dds_format.h"

namespace tercet::detail {
namespace {

float channelValue(DdsFormat::Coding coding, std::span<const std::byte> texel, const DdsFormat::Channel& channel) {
  std::uint64_t window = 0;
  for (std::size_t i = (channel.shift + channel.bits + 7) / 8; i-- > channel.shift / 8;)
    window = window << 8 | std::to_integer<std::uint64_t>(texel[i]);
  const std::uint64_t range = std::uint64_t{1} << channel.bits;
  const auto value = static_cast<std::uint32_t>((window >> channel.shift % 8) % range);
  if (coding == DdsFormat::Coding::Float)
    return channel.bits == 16 ? glm::unpackHalf2x16(value).x : std::bit_cast<float>(value);
  const auto steps = static_cast<double>(range);
  if (coding == DdsFormat::Coding::Unsigned) return static_cast<float>(value / (steps - 1));
  const double whole = value < range / 2 ? value : value - steps;
  return static_cast<float>(std::max(whole / std::max(steps / 2 - 1, 1.0), -1.0));
}

Vec4 texelValue(const DdsFormat& format, std::span<const std::byte> texel) {
  Vec4 value(Vec3(format.absentColor), 1);
  for (int i = 0; i < 4; ++i) {
    const DdsFormat::Channel& channel = format.channels[static_cast<std::size_t>(i)];
    if (channel.bits > 0) value[i] = channelValue(format.coding, texel, channel);
  }
  return value;
}

using DdsBlock = std::array<Pixel, 16>;

DdsBlock squishBlock(const std::byte* bytes, int flags) {
  DdsBlock block;
  squish::Decompress(reinterpret_cast<squish::u8*>(block.data()), bytes, flags);
  return block;
}

// libsquish unpacks no BC4 or BC5, but each of their channels is coded as the alpha of DXT5.
DdsBlock channelBlock(std::span<const std::byte> bytes) {
  DdsBlock block;
  for (std::size_t at = 0; at < bytes.size(); at += 8) {
    std::array<std::byte, 16> asDxt5{};
    std::memcpy(asDxt5.data(), bytes.data() + at, 8);
    const DdsBlock alphas = squishBlock(asDxt5.data(), squish::kDxt5);
    for (std::size_t i = 0; i < block.size(); ++i) (at == 0 ? block[i].r : block[i].g) = alphas[i].a;
  }
  return block;
}

DdsBlock unpackBlock(DdsFormat::Coding coding, std::span<const std::byte> bytes) {
  switch (coding) {
    case DdsFormat::Coding::Bc1: return squishBlock(bytes.data(), squish::kDxt1);
    case DdsFormat::Coding::Bc2: return squishBlock(bytes.data(), squish::kDxt3);
    case DdsFormat::Coding::Bc3: return squishBlock(bytes.data(), squish::kDxt5);
    default: return channelBlock(bytes);
  }
}

void unpackBlocks(const DdsFormat& format, std::span<const std::byte> bytes, const TextureSize& size,
                  std::span<Pixel> texels) {
  const auto width = static_cast<std::size_t>(size.width), height = static_cast<std::size_t>(size.height);
  const std::size_t across = (width + 3) / 4, down = (height + 3) / 4;
  for (std::size_t i = 0; i < bytes.size() / format.bytes; ++i) {
    const DdsBlock block = unpackBlock(format.coding, bytes.subspan(i * format.bytes, format.bytes));
    const std::size_t left = i % across * 4, top = i / across % down * 4, layer = i / across / down;
    for (std::size_t y = top; y < std::min(top + 4, height); ++y)
      std::copy_n(&block[(y - top) * 4], std::min<std::size_t>(4, width - left),
                  &texels[(layer * height + y) * width + left]);
  }
}

}  // namespace

Pixel pixelOfTexel(Vec4 texel) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(value > 0 ? std::lround(std::min(value, 1.0f) * 255) : 0);
  };
  return {byte(texel.r), byte(texel.g), byte(texel.b), byte(texel.a)};
}

void unpackDds(const DdsFormat& format, std::span<const std::byte> bytes, const TextureSize& size,
               std::vector<Pixel>& texels) {
  texels.resize(texels.size() + size.texels());
  const std::span<Pixel> added = std::span(texels).last(size.texels());
  if (format.inBlocks()) return unpackBlocks(format, bytes, size, added);
  for (std::size_t i = 0; i < added.size(); ++i)
    added[i] = pixelOfTexel(texelValue(format, bytes.subspan(i * format.bytes, format.bytes)));
}

void unpackDds(const DdsFormat& format, std::span<const std::byte> bytes, const TextureSize& size,
               std::vector<Vec4>& texels) {
  texels.resize(texels.size() + size.texels());
  const std::span<Vec4> added = std::span(texels).last(size.texels());
  for (std::size_t i = 0; i < added.size(); ++i)
    added[i] = texelValue(format, bytes.subspan(i * format.bytes, format.bytes));
}

}  // namespace tercet::detail
