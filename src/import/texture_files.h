#pragma once

#include <tercet/assets/material.h>

#include <filesystem>
#include <map>
#include <span>

#include "import/import_limits.h"

namespace tercet::detail {

// Finds a file that a model in `folder` names: as written, or else beside the model, however foreign the path.
Result<std::filesystem::path> findLinkedFile(const std::filesystem::path& folder, std::string_view written);

// Reads each of one model's textures once, within the limits. One that is missing or damaged gives a warning and a
// placeholder.
class TextureFiles {
 public:
  TextureFiles(std::filesystem::path folder, Warnings& warnings) : folder_(std::move(folder)), warnings_(warnings) {}

  // The first of `names` that can be found.
  ImagePtr load(std::span<const std::string> names);

  // From bytes within the model. `name` stands for them in a warning.
  ImagePtr decode(std::span<const std::byte> bytes, const std::string& name);

  std::vector<std::filesystem::path> filesRead() const;

 private:
  std::filesystem::path folder_;
  Warnings& warnings_;
  std::map<std::filesystem::path, ImagePtr> files_;
};

}  // namespace tercet::detail
