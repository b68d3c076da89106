#pragma once

#include <tercet/assets/material.h>
#include <tercet/core/result.h>

#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <string_view>

namespace tercet {

class AssetRoot;

namespace detail {
struct AssetSources;
}

// Makes materials, and reads each of their images once.
class MaterialManager {
 public:
  explicit MaterialManager(const AssetRoot& root) : root_(root) {}
  MaterialManager(const MaterialManager&) = delete;
  MaterialManager& operator=(const MaterialManager&) = delete;

  MaterialPtr create(Material material);

  // The same material for the same colour. It blends if the alpha is below 1.
  MaterialPtr color(Color color);

  // A PNG, JPEG, TGA or BMP file under the asset root.
  Result<ImagePtr> tryLoadImage(std::string_view file);

  // For a file that is missing or bad, this warns once and gives a magenta checker.
  ImagePtr loadImage(std::string_view file);

 private:
  friend struct detail::AssetSources;

  const AssetRoot& root_;
  std::map<std::array<std::uint32_t, 4>, std::weak_ptr<const Material>> colors_;
  std::map<std::filesystem::path, ImagePtr> images_;
  std::set<std::string, std::less<>> failed_;
  ImagePtr placeholder_;
};

}  // namespace tercet
