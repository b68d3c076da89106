#include "import/gltf/images.h"

#include <stb_image.h>

#include "core/dds/dds.h"
#include "import/texture_files.h"

namespace tercet::detail {
namespace {

// 0 for what Image::decode will refuse without allocating.
std::uint64_t pixelsIn(ByteSpan bytes) {
  if (isDds(bytes)) return ddsPixels(bytes);
  int width = 0, height = 0, channels = 0;
  if (bytes.empty() || !stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                              static_cast<int>(bytes.size()), &width, &height, &channels)) {
    return 0;
  }
  if (width > kMaxImageSize || height > kMaxImageSize) return 0;
  // A BMP stored from the top down has a negative height.
  return static_cast<std::uint64_t>(std::abs(std::int64_t{width} * height));
}

Image checker() {
  constexpr int kSize = 32, kSquare = 4;
  Image image{.width = kSize, .height = kSize};
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x) {
      image.pixels.push_back((x / kSquare + y / kSquare) % 2 == 0 ? Pixel{255, 0, 255} : Pixel{0, 0, 0});
    }
  }
  return image;
}

}  // namespace

GltfImages::GltfImages(const GltfDocument& document, UriReader& uris, Warnings& warnings)
    : document_(document), uris_(uris), warnings_(warnings), byIndex_(document.model.images.size()) {}

ImagePtr GltfImages::request(int index) {
  ImagePtr& image = item(byIndex_, index);
  if (!image) image = prepare(index);
  return image;
}

void GltfImages::decodeRequested() {
  for (const Pending& pending : std::exchange(pending_, {})) {
    Result<Image> decoded = Image::decode(pending.bytes, "");
    *pending.image = decoded ? std::move(decoded).value() : *placeholder(failure(pending.index, decoded.error()));
  }
}

ImagePtr GltfImages::placeholder(const std::string& why) {
  warnings_.add(why + "; a magenta checker is shown instead");
  if (!placeholder_) placeholder_ = std::make_shared<Image>(checker());
  return placeholder_;
}

ImagePtr GltfImages::prepare(int index) {
  const tinygltf::Image& source = item(document_.model.images, index);
  if (source.bufferView < 0 && source.uri.empty()) {
    return placeholder(fmt::format("images[{}] has neither a uri nor a bufferView", index));
  }
  const Result<ByteSpan> read =
      source.bufferView >= 0 ? item(document_.views, source.bufferView) : uris_.read(source.uri, findLinkedFile);
  if (!read) return placeholder(failure(index, read.error()));

  const ByteSpan bytes = read.value();
  ImagePtr& shared = byBytes_[{bytes.data(), bytes.size()}];
  if (!shared) {
    encodedBytes_.spend(bytes.size());
    pixels_.spend(pixelsIn(bytes));
    pending_.push_back({index, bytes, std::make_shared<Image>()});
    shared = pending_.back().image;
  }
  return shared;
}

std::string GltfImages::failure(int index, const Error& error) const {
  const tinygltf::Image& source = item(document_.model.images, index);
  return fmt::format("images[{}] cannot be read: {}: {}", index,
                     source.bufferView >= 0 ? "embedded data" : UriReader::describe(source.uri), error.cause);
}

}  // namespace tercet::detail
