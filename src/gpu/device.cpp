#include "gpu/device.h"

namespace tercet::detail::gpu {
namespace {

// The first row, or the first layer as often as `size` asks. A cube's faces are stretched to be square.
template <class Texel>
std::vector<Texel> reshaped(std::span<const Texel> texels, const TextureSize& from, const TextureSize& size) {
  std::vector<Texel> result;
  result.reserve(size.texels());
  for (int row = 0; row < size.height * size.layers; ++row) {
    const auto source = static_cast<std::size_t>(row % size.height * from.height / size.height);
    const auto width = static_cast<std::size_t>(size.width);
    const std::span<const Texel> line = texels.subspan(source * static_cast<std::size_t>(from.width), width);
    result.insert(result.end(), line.begin(), line.end());
  }
  return result;
}

template <class Texel>
TextureId fromLevels(Device& device, std::span<const std::vector<Texel>> levels, TextureKind ownKind,
                     const TextureSize& ownSize, TextureDesc desc) {
  const bool asItIs = desc.kind == ownKind;
  TextureSize size = asItIs ? ownSize : TextureSize{ownSize.width, ownSize.height};
  if (!asItIs && desc.kind == TextureKind::Row) size.height = 1;
  if (!asItIs && desc.kind == TextureKind::Cube) size = {size.width, size.width, 6};
  if (!asItIs) levels = levels.first(1);

  desc.width = size.width;
  desc.height = size.height;
  desc.layers = size.layers;
  desc.levels = levels.size() > 1 ? static_cast<int>(levels.size()) : size.allLevels(desc.kind);
  const TextureId texture = device.createTexture(desc);
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const std::span<const Texel> texels = levels[level];
    asItIs ? device.write(texture, static_cast<int>(level), texels)
           : device.write(texture, 0, reshaped(texels, ownSize, size));
  }
  if (levels.size() == 1) device.makeMipmaps(texture);
  return texture;
}

}  // namespace

TextureId Device::createTexture(const Image& image, bool srgb, TextureKind kind) {
  TextureDesc desc{.format = srgb ? TextureFormat::SrgbColor : TextureFormat::Color, .kind = kind};
  const TextureLevels* own = image.levels.get();
  if (!own) return fromLevels<Pixel>(*this, {&image.pixels, 1}, TextureKind::Flat, {image.width, image.height}, desc);
  if (own->floats.empty()) return fromLevels<Pixel>(*this, own->bytes, own->kind, own->size, desc);
  desc.format = TextureFormat::FloatColor;
  return fromLevels<Vec4>(*this, own->floats, own->kind, own->size, desc);
}

}  // namespace tercet::detail::gpu
