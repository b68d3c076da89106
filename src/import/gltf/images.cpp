#include "import/gltf/images.h"

#include "assets/placeholder_image.h"
#include "import/texture_files.h"

namespace tercet::detail {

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
  if (!placeholder_) placeholder_ = makePlaceholderImage();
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
    pixels_.spend(pixelsOnceDecoded(bytes));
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
