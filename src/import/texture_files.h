#pragma once

#include <tercet/assets/material.h>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/import_limits.h"

namespace tercet::detail {

// From an image file's header. 0 for what Image::decode() will refuse without allocating.
std::uint64_t pixelsOnceDecoded(std::span<const std::byte> bytes);

// Finds a file that a model in `folder` names: as written, or else beside the model, however foreign the path.
Result<std::filesystem::path> findLinkedFile(const std::filesystem::path& folder, std::string_view written);

// `modelName`, the model's file name without its extension, says which NAME.fbm folder is its own.
Result<std::filesystem::path> findLinkedFile(const std::filesystem::path& folder, std::string_view written,
                                             std::string_view modelName);

// Reads each of one model's textures once, within the limits. One that is missing or damaged gives a warning and a
// placeholder.
class TextureFiles {
 public:
  TextureFiles(std::filesystem::path folder, Warnings& warnings, std::string modelName = {})
      : folder_(std::move(folder)), modelName_(std::move(modelName)), warnings_(warnings) {}

  // The first of `names` that can be found.
  ImagePtr load(std::span<const std::string> names);

  // From bytes within the model. `name` stands for them in a warning.
  ImagePtr decode(std::span<const std::byte> bytes, const std::string& name);

  // For a texture that the importer works out from others. It counts towards the limit on pixels.
  Image blank(int width, int height);

  // As a map of normals or of opacity, a placeholder would hide the surface that it is meant to mark.
  bool isPlaceholder(const ImagePtr& image) const { return image && image == placeholder_; }

  // The damaged ones too, since mending one changes the model.
  std::vector<std::filesystem::path> filesRead() const;

 private:
  const Result<std::filesystem::path>& find(const std::string& name);
  ImagePtr read(const std::filesystem::path& file, const std::string& name);
  ImagePtr placeholder(const std::string& name, const std::string& cause);

  std::filesystem::path folder_;
  std::string modelName_;
  Warnings& warnings_;
  std::map<std::string, Result<std::filesystem::path>> searches_;
  std::map<std::filesystem::path, ImagePtr> files_;
  ImagePtr placeholder_;
  Budget names_{{4 * kImageLimit.most, "texture names"}};
  Budget images_{kImageLimit};
  Budget pixels_{kPixelLimit};
  Budget encodedBytes_{kEncodedImageLimit};
};

}  // namespace tercet::detail
