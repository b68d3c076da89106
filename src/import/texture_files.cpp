#include "import/texture_files.h"

#include "assets/placeholder_image.h"
#include "core/files.h"

namespace tercet::detail {

Result<std::filesystem::path> findLinkedFile(const std::filesystem::path& folder, std::string_view written) {
  return findFile(folder, written);
}

ImagePtr TextureFiles::load(std::span<const std::string> names) {
  for (const std::string& name : names) {
    const Result<std::filesystem::path> path = findLinkedFile(folder_, name);
    if (!path) continue;
    ImagePtr& image = files_[path.value()];
    if (image) return image;
    if (const Result<std::vector<std::byte>> bytes = readFile(path.value())) return image = decode(bytes.value(), name);
  }
  warnings_.add(fmt::format("the texture \"{}\" cannot be found", excerpt(names.empty() ? "" : names[0])));
  return makePlaceholderImage();
}

ImagePtr TextureFiles::decode(std::span<const std::byte> bytes, const std::string& name) {
  Result<Image> image = Image::decode(bytes, name);
  if (image) return std::make_shared<const Image>(std::move(image).value());
  warnings_.add(image.error().message());
  return makePlaceholderImage();
}

std::vector<std::filesystem::path> TextureFiles::filesRead() const {
  std::vector<std::filesystem::path> files;
  files.reserve(files_.size());
  for (const auto& [file, image] : files_) files.push_back(file);
  return files;
}

}  // namespace tercet::detail
