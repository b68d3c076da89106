#include "import/texture_files.h"

#include <stb_image.h>

#include <algorithm>
#include <cstdlib>

#include "assets/placeholder_image.h"
#include "core/dds/dds.h"
#include "core/files.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kLongestLinkedName = 4096;
constexpr std::size_t kMostTrailingParts = 6;
constexpr std::string_view kNoSuchLinkedFile = "no such file";

// Maya keeps scenes/ and sourceimages/ side by side, and many asset packs do so with textures/.
constexpr std::string_view kUsualTextureFolders[] = {"textures/", "texture/",     "sourceimages/",   "images/",
                                                     "maps/",     "../textures/", "../sourceimages/"};

// Two leading slashes name another machine on Windows, where even a look at the file goes over the network.
bool namesAnotherMachine(std::string_view slashed) {
  return slashed.starts_with("//") || slashed.find("://") != std::string_view::npos;
}

// "C:/art/wood/oak.png" gives "art/wood/oak.png", "wood/oak.png" and "oak.png".
std::vector<std::string> trailingPartsOf(std::string_view slashed) {
  std::vector<std::string> tails;
  while (!slashed.empty() && tails.size() < kMostTrailingParts) {
    const std::size_t slash = slashed.rfind('/');
    const std::string_view part = slashed.substr(slash + 1);
    slashed = slashed.substr(0, slash == std::string_view::npos ? 0 : slash);
    if (part == ".." || part.ends_with(':')) break;
    if (!part.empty() && part != ".")
      tails.push_back(tails.empty() ? std::string(part) : fmt::format("{}/{}", part, tails.back()));
  }
  std::reverse(tails.begin(), tails.end());
  return tails;
}

// Where a file may be, from the model's folder, the likeliest first.
std::vector<std::string> placesFor(std::string_view written, std::string_view modelName) {
  std::string slashed(written);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  const std::vector<std::string> tails = trailingPartsOf(slashed);

  std::vector<std::string> places;
  if (!namesAnotherMachine(slashed)) places.emplace_back(written);
  if (tails.empty()) return places;
  places.insert(places.end(), tails.begin(), tails.end());
  if (!modelName.empty()) places.push_back(fmt::format("{}.fbm/{}", modelName, tails.back()));
  for (const std::string_view folder : kUsualTextureFolders) {
    for (const std::string& tail : tails) places.push_back(fmt::format("{}{}", folder, tail));
  }
  return places;
}

}  // namespace

std::uint64_t pixelsOnceDecoded(std::span<const std::byte> bytes) {
  if (isDds(bytes)) return ddsPixels(bytes);
  int width = 0, height = 0, channels = 0;
  if (bytes.empty() || !stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                              static_cast<int>(bytes.size()), &width, &height, &channels)) {
    return 0;
  }
  // A BMP stored from the top down has a negative height.
  const std::int64_t across = std::llabs(width), down = std::llabs(height);
  return std::max(across, down) > kMaxImageSize ? 0 : static_cast<std::uint64_t>(across * down);
}

Result<std::filesystem::path> findLinkedFile(const std::filesystem::path& folder, std::string_view written) {
  return findLinkedFile(folder, written, {});
}

Result<std::filesystem::path> findLinkedFile(const std::filesystem::path& folder, std::string_view written,
                                             std::string_view modelName) {
  if (written.size() > kLongestLinkedName) return Error{excerpt(written), "is too long to be a file name"};
  for (const std::string& place : placesFor(written, modelName)) {
    Result<std::filesystem::path> found = findFile(folder, place);
    std::error_code ignored;
    // An ambiguous name ends the search, so that a less likely file is never taken in silence.
    if (found ? std::filesystem::is_regular_file(found.value(), ignored) : found.error().cause != kNoSuchLinkedFile) {
      return found;
    }
  }
  return Error{std::string(written), std::string(kNoSuchLinkedFile)};
}

ImagePtr TextureFiles::load(std::span<const std::string> names) {
  std::string cause = "cannot be found; put it beside the model";
  for (const std::string& name : names) {
    const Result<std::filesystem::path>& path = find(name);
    if (!path) {
      if (path.error().cause != kNoSuchLinkedFile) cause = path.error().cause;
      continue;
    }
    ImagePtr& image = files_[path.value()];
    if (!image) image = read(path.value(), name);
    return image;
  }
  return placeholder(names.empty() ? "" : names.front(), cause);
}

ImagePtr TextureFiles::decode(std::span<const std::byte> bytes, const std::string& name) {
  images_.spend(1);
  encodedBytes_.spend(bytes.size());
  pixels_.spend(pixelsOnceDecoded(bytes));
  Result<Image> image = Image::decode(bytes, name);
  if (!image) return placeholder(name, image.error().cause);
  return std::make_shared<const Image>(std::move(image).value());
}

Image TextureFiles::blank(int width, int height) {
  const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  images_.spend(1);
  pixels_.spend(count);
  return {width, height, std::vector<Pixel>(count)};
}

std::vector<std::filesystem::path> TextureFiles::filesRead() const {
  std::vector<std::filesystem::path> files;
  files.reserve(files_.size());
  for (const auto& [file, image] : files_) files.push_back(file);
  return files;
}

const Result<std::filesystem::path>& TextureFiles::find(const std::string& name) {
  if (const auto known = searches_.find(name); known != searches_.end()) return known->second;
  names_.spend(1);
  Result<std::filesystem::path> found = findLinkedFile(folder_, name, modelName_);
  if (found) {
    // Every spelling of one file gives one image.
    std::error_code error;
    std::filesystem::path file = std::filesystem::canonical(found.value(), error);
    if (!error) found = std::move(file);
  }
  return searches_.emplace(name, std::move(found)).first->second;
}

ImagePtr TextureFiles::read(const std::filesystem::path& file, const std::string& name) {
  const Result<std::vector<std::byte>> bytes = readFile(file);
  return bytes ? decode(bytes.value(), name) : placeholder(name, bytes.error().cause);
}

ImagePtr TextureFiles::placeholder(const std::string& name, const std::string& cause) {
  warnings_.add(fmt::format("the texture \"{}\" {}", excerpt(name), cause));
  if (!placeholder_) placeholder_ = makePlaceholderImage();
  return placeholder_;
}

}  // namespace tercet::detail
