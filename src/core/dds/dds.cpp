#include "core/dds/dds.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/dds/dds_format.h"

namespace tercet::detail {
namespace {

// What a file holds. Each layer of a cube or an array comes with all of its levels before the next.
struct DdsContents {
  DdsFormat format{};
  TextureKind kind = TextureKind::Flat;
  TextureSize size{};
  int levels = 1;
  std::span<const std::byte> texels{};

  int surfaces() const { return kind == TextureKind::Volume ? 1 : size.layers; }
  TextureSize surfaceAt(int level) const {
    return TextureSize{size.width, size.height, size.layers / surfaces()}.atLevel(level, kind);
  }
};

class DdsHeader {
 public:
  explicit DdsHeader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  // An error has only its cause.
  Result<DdsContents> read() const {
    if (bytes_.size() < length()) return Error{.cause = "is a DDS file that ends within its header"};
    const Result<DdsFormat> format =
        extended() ? ddsFormatOfDxgi(word(kDxgiFormat))
                   : ddsFormatOf({word(kFormatFlags),
                                  word(kCode),
                                  word(kBits),
                                  {word(kMasks), word(kMasks + 4), word(kMasks + 8), word(kMasks + 12)}});
    if (!format) return format.error();
    const Result<TextureKind> kind = readKind();
    if (!kind) return kind.error();
    const Result<TextureSize> size = readSize(kind.value());
    if (!size) return size.error();

    const auto allLevels = static_cast<std::uint32_t>(size.value().allLevels(kind.value()));
    if (word(kLevels) > allLevels)
      return Error{.cause = fmt::format("claims {} mipmaps, but its size allows {}", word(kLevels), allLevels)};
    return DdsContents{format.value(), kind.value(), size.value(), static_cast<int>(std::max(word(kLevels), 1u)),
                       bytes_.subspan(length())};
  }

 private:
  // Offsets in the file. Those from kDxgiFormat on are in the extended header of Direct3D 10.
  static constexpr std::size_t kHeight = 12, kWidth = 16, kDepth = 24, kLevels = 28, kFormatFlags = 80, kCode = 84,
                               kBits = 88, kMasks = 92, kShape = 112, kDxgiFormat = 128, kDimension = 132,
                               kOptions = 136, kArraySize = 140;
  static constexpr std::uint32_t kIsCube = 0x200, kAllFaces = 0xfc00, kIsVolume = 0x200000;

  std::uint32_t word(std::size_t offset) const {
    std::uint32_t value = 0;
    for (std::size_t i = 4; i-- > 0;) value = value << 8 | std::to_integer<std::uint32_t>(bytes_[offset + i]);
    return value;
  }
  bool extended() const { return bytes_.size() >= kDxgiFormat && std::memcmp(&bytes_[kCode], "DX10", 4) == 0; }
  std::size_t length() const { return extended() ? kDxgiFormat + 20 : kDxgiFormat; }

  Result<TextureKind> readKind() const {
    if (!extended()) {
      if ((word(kShape) & kIsCube) == 0)
        return (word(kShape) & kIsVolume) != 0 ? TextureKind::Volume : TextureKind::Flat;
      if ((word(kShape) & kAllFaces) != kAllFaces) return Error{.cause = "is a cube that lacks some of its six faces"};
      return TextureKind::Cube;
    }
    if (word(kDimension) == 4) return TextureKind::Volume;
    if ((word(kOptions) & 4) == 0) return word(kArraySize) > 1 ? TextureKind::Array : TextureKind::Flat;
    if (word(kArraySize) > 1) return Error{.cause = "is an array of cubes, which is not supported"};
    return TextureKind::Cube;
  }

  Result<TextureSize> readSize(TextureKind kind) const {
    const std::uint32_t width = word(kWidth), height = word(kHeight);
    const std::uint32_t layers = kind == TextureKind::Cube     ? 6
                                 : kind == TextureKind::Volume ? std::max(word(kDepth), 1u)
                                 : kind == TextureKind::Array  ? word(kArraySize)
                                                               : 1;
    const auto longest = static_cast<std::uint32_t>(kind == TextureKind::Volume ? kMaxDdsLayers : kMaxImageSize);
    if (std::min(width, height) == 0 || std::max(width, height) > longest)
      return Error{.cause = fmt::format("is {} x {} pixels; a side is from 1 to {}", width, height, longest)};
    if (layers > kMaxDdsLayers)
      return Error{.cause = fmt::format("has {} layers; the limit is {}", layers, kMaxDdsLayers)};
    if (kind == TextureKind::Cube && width != height)
      return Error{.cause = fmt::format("is a cube with faces of {} x {}; they must be square", width, height)};
    return TextureSize{static_cast<int>(width), static_cast<int>(height), static_cast<int>(layers)};
  }

  std::span<const std::byte> bytes_;
};

Result<void> checkDdsLength(const DdsContents& file) {
  const std::size_t texelBytes = file.format.needsFloats() ? sizeof(Vec4) : sizeof(Pixel);
  if (file.size.layerTexels() > kMaxDdsBytes / texelBytes / static_cast<std::size_t>(file.size.layers))
    return Error{.cause = fmt::format("would take more than the limit of {} MB once unpacked", kMaxDdsBytes >> 20)};
  std::size_t needed = 0;
  for (int level = 0; level < file.levels; ++level) needed += file.format.bytesOf(file.size.atLevel(level, file.kind));
  if (needed <= file.texels.size()) return {};
  return Error{
      .cause = fmt::format("is a truncated DDS file: it has {} bytes of texels, of {}", file.texels.size(), needed)};
}

template <class Texel>
std::vector<std::vector<Texel>> unpackDdsLevels(const DdsContents& file) {
  std::vector<std::vector<Texel>> levels(static_cast<std::size_t>(file.levels));
  std::span<const std::byte> rest = file.texels;
  for (int surface = 0; surface < file.surfaces(); ++surface) {
    for (int level = 0; level < file.levels; ++level) {
      const TextureSize size = file.surfaceAt(level);
      const std::size_t length = file.format.bytesOf(size);
      unpackDds(file.format, rest.first(length), size, levels[static_cast<std::size_t>(level)]);
      rest = rest.subspan(length);
    }
  }
  return levels;
}

}  // namespace

bool isDds(std::span<const std::byte> bytes) { return bytes.size() >= 4 && std::memcmp(bytes.data(), "DDS ", 4) == 0; }

std::uint64_t ddsPixels(std::span<const std::byte> bytes) {
  const Result<DdsContents> file = DdsHeader(bytes).read();
  if (!file || !checkDdsLength(file.value())) return 0;
  return file.value().size.texels() * (file.value().format.needsFloats() ? sizeof(Vec4) / sizeof(Pixel) : 1);
}

Result<Image> decodeDds(std::span<const std::byte> bytes, const std::string& name) {
  const Result<DdsContents> read = DdsHeader(bytes).read();
  if (!read) return Error{name, read.error().cause};
  const DdsContents& file = read.value();
  if (const Result<void> fits = checkDdsLength(file); !fits) return Error{name, fits.error().cause};

  TextureLevels all{file.kind, file.size};
  Image image{file.size.width, file.size.height};
  image.pixels.resize(file.size.layerTexels());
  if (file.format.needsFloats()) {
    all.floats = unpackDdsLevels<Vec4>(file);
    std::ranges::transform(std::span(all.floats[0]).first(image.pixels.size()), image.pixels.begin(), pixelOfTexel);
  } else {
    all.bytes = unpackDdsLevels<Pixel>(file);
    std::copy_n(all.bytes[0].begin(), image.pixels.size(), image.pixels.begin());
  }
  if (file.kind != TextureKind::Flat || file.levels > 1 || file.format.needsFloats())
    image.levels = std::make_shared<const TextureLevels>(std::move(all));
  return image;
}

}  // namespace tercet::detail
