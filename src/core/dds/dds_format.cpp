#include "core/dds/dds_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace tercet::detail {
namespace {

using DdsCoding = DdsFormat::Coding;

// The flags of a pixel format.
constexpr std::uint32_t kDdsHasAlpha = 0x1, kDdsOnlyAlpha = 0x2, kDdsHasCode = 0x4, kDdsHasRgb = 0x40,
                        kDdsLuminance = 0x20000, kDdsSigned = 0x80000;

DdsFormat evenChannels(DdsCoding coding, std::uint32_t count, std::uint32_t bits, float absentColor = 0) {
  DdsFormat format{.coding = coding, .bytes = std::size_t{count} * bits / 8, .absentColor = absentColor};
  for (std::uint32_t i = 0; i < count; ++i) format.channels[i] = {i * bits, bits};
  return format;
}

DdsFormat maskedChannels(std::size_t bytes, const std::array<std::uint32_t, 4>& masks) {
  DdsFormat format{.bytes = bytes};
  for (std::size_t i = 0; i < masks.size(); ++i) {
    if (masks[i] == 0) continue;
    const auto shift = static_cast<std::uint32_t>(std::countr_zero(masks[i]));
    format.channels[i] = {shift, static_cast<std::uint32_t>(std::countr_one(masks[i] >> shift))};
  }
  return format;
}

Error unsupportedDds(std::string_view format) {
  return {.cause = fmt::format("is a DDS file in {}, which is not supported; save it uncompressed or as DXT1, DXT3 or "
                               "DXT5",
                               format)};
}

// Four letters, or a D3DFORMAT.
Result<DdsFormat> ddsFormatOfCode(std::uint32_t code) {
  std::string letters;
  for (std::uint32_t shift = 0; shift < 32; shift += 8) letters += static_cast<char>(code >> shift & 255);
  if (letters == "DXT1") return DdsFormat{DdsCoding::Bc1, 8};
  if (letters == "DXT2" || letters == "DXT3") return DdsFormat{DdsCoding::Bc2, 16};
  if (letters == "DXT4" || letters == "DXT5") return DdsFormat{DdsCoding::Bc3, 16};
  if (letters == "ATI1" || letters == "BC4U") return DdsFormat{DdsCoding::Bc4, 8};
  if (letters == "ATI2" || letters == "BC5U") return DdsFormat{DdsCoding::Bc5, 16};
  switch (code) {
    case 36: return evenChannels(DdsCoding::Unsigned, 4, 16);
    case 110: return evenChannels(DdsCoding::Signed, 4, 16);
    case 111: return evenChannels(DdsCoding::Float, 1, 16, 1);
    case 112: return evenChannels(DdsCoding::Float, 2, 16, 1);
    case 113: return evenChannels(DdsCoding::Float, 4, 16);
    case 114: return evenChannels(DdsCoding::Float, 1, 32, 1);
    case 115: return evenChannels(DdsCoding::Float, 2, 32, 1);
    case 116: return evenChannels(DdsCoding::Float, 4, 32);
    default: break;
  }
  const bool readable = std::ranges::all_of(letters, [](char letter) { return letter >= ' ' && letter <= '~'; });
  return unsupportedDds(readable ? fmt::format("the format \"{}\"", letters) : fmt::format("format {}", code));
}

}  // namespace

bool DdsFormat::needsFloats() const {
  return coding == Coding::Signed ||
         std::ranges::any_of(channels, [](const Channel& channel) { return channel.bits > 8; });
}

std::size_t DdsFormat::bytesOf(const TextureSize& size) const {
  return bytes * (inBlocks() ? TextureSize{(size.width + 3) / 4, (size.height + 3) / 4, size.layers} : size).texels();
}

Result<DdsFormat> ddsFormatOf(const DdsPixelFormat& header) {
  const auto flagged = [&](std::uint32_t flags) { return (header.flags & flags) != 0; };
  if (flagged(kDdsHasCode)) return ddsFormatOfCode(header.code);
  if (!flagged(kDdsOnlyAlpha | kDdsHasRgb | kDdsLuminance | kDdsSigned))
    return unsupportedDds("a palette or YUV format");
  if (header.bits == 0 || header.bits > 32 || header.bits % 8 != 0)
    return unsupportedDds(fmt::format("a format of {} bits", header.bits));

  std::array<std::uint32_t, 4> masks = header.masks;
  for (std::uint32_t& mask : masks) mask &= ~0u >> (32 - header.bits);
  if (!flagged(kDdsHasAlpha | kDdsOnlyAlpha | kDdsSigned)) masks[3] = 0;
  if (flagged(kDdsLuminance)) masks[1] = masks[2] = masks[0];
  DdsFormat format = maskedChannels(header.bits / 8, masks);
  if (flagged(kDdsSigned)) format.coding = DdsCoding::Signed;
  format.absentColor = masks[0] != 0 ? 1 : 0;
  return format;
}

// Whether a texture is read as sRGB is its reader's choice, so the typeless, plain and sRGB forms are one.
Result<DdsFormat> ddsFormatOfDxgi(std::uint32_t number) {
  const auto within = [&](std::uint32_t first, std::uint32_t last) { return number >= first && number <= last; };
  if (within(27, 29)) return evenChannels(DdsCoding::Unsigned, 4, 8);
  if (within(70, 72)) return DdsFormat{DdsCoding::Bc1, 8};
  if (within(73, 75)) return DdsFormat{DdsCoding::Bc2, 16};
  if (within(76, 78)) return DdsFormat{DdsCoding::Bc3, 16};
  if (within(79, 80)) return DdsFormat{DdsCoding::Bc4, 8};
  if (within(82, 83)) return DdsFormat{DdsCoding::Bc5, 16};
  if (number == 87 || within(90, 91)) return maskedChannels(4, {0xff0000, 0xff00, 0xff, 0xff000000});
  if (number == 88 || within(92, 93)) return maskedChannels(4, {0xff0000, 0xff00, 0xff, 0});
  if (within(94, 96)) return unsupportedDds("the format BC6H");
  if (within(97, 99)) return unsupportedDds("the format BC7");
  switch (number) {
    case 2: return evenChannels(DdsCoding::Float, 4, 32);
    case 6: return evenChannels(DdsCoding::Float, 3, 32);
    case 10: return evenChannels(DdsCoding::Float, 4, 16);
    case 11: return evenChannels(DdsCoding::Unsigned, 4, 16);
    case 13: return evenChannels(DdsCoding::Signed, 4, 16);
    case 16: return evenChannels(DdsCoding::Float, 2, 32);
    case 24: return maskedChannels(4, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000});
    case 31: return evenChannels(DdsCoding::Signed, 4, 8);
    case 34: return evenChannels(DdsCoding::Float, 2, 16);
    case 35: return evenChannels(DdsCoding::Unsigned, 2, 16);
    case 37: return evenChannels(DdsCoding::Signed, 2, 16);
    case 41: return evenChannels(DdsCoding::Float, 1, 32);
    case 49: return evenChannels(DdsCoding::Unsigned, 2, 8);
    case 51: return evenChannels(DdsCoding::Signed, 2, 8);
    case 54: return evenChannels(DdsCoding::Float, 1, 16);
    case 56: return evenChannels(DdsCoding::Unsigned, 1, 16);
    case 61: return evenChannels(DdsCoding::Unsigned, 1, 8);
    case 65: return maskedChannels(1, {0, 0, 0, 0xff});
    case 85: return maskedChannels(2, {0xf800, 0x7e0, 0x1f, 0});
    case 86: return maskedChannels(2, {0x7c00, 0x3e0, 0x1f, 0x8000});
    case 115: return maskedChannels(2, {0xf00, 0xf0, 0xf, 0xf000});
    default: return unsupportedDds(fmt::format("DXGI format {}", number));
  }
}

}  // namespace tercet::detail
