#pragma once

#include <tercet/assets/material.h>
#include <tercet/core/result.h>

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string_view>

namespace tercet {

class AssetRoot;

namespace detail {
struct AssetSources;
template <class Asset>
class FileCache;
struct WorldState;
}  // namespace detail

// Makes materials, and reads each of their images once.
class MaterialManager {
 public:
  MaterialManager(const MaterialManager&) = delete;
  MaterialManager& operator=(const MaterialManager&) = delete;
  ~MaterialManager();

  MaterialPtr create(Material material);

  // The same material for the same colour. It blends if the alpha is below 1.
  MaterialPtr color(Color color);

  // A PNG, JPEG, TGA, BMP, DDS or Radiance HDR file under the asset root.
  Result<ImagePtr> tryLoadImage(std::string_view file);

  // For a file that is missing or bad, this warns once and gives a magenta checker.
  ImagePtr loadImage(std::string_view file);

  // These read the file on another thread. `done` is called at the start of a later tick, in the order of asking.
  void loadImageInBackground(std::string_view file, std::function<void(const ImagePtr&)> done = {});
  void tryLoadImageInBackground(std::string_view file, std::function<void(const Result<ImagePtr>&)> done);

  // How many of those are not done yet.
  int pendingLoads() const;

  // From your own pixels. A size that does not agree with them stops the program.
  ImagePtr createImage(Image pixels);

  // Makes a new version of an image, of any size, and returns it. Every material with any version of the image is
  // drawn with the new one.
  ImagePtr updateImage(const ImagePtr& image, Image pixels);

  // Forgets the image files that nothing uses any longer.
  void unloadUnused();

 private:
  friend struct detail::AssetSources;
  friend struct detail::WorldState;
  explicit MaterialManager(const AssetRoot& root);

  std::map<std::array<std::uint32_t, 4>, std::weak_ptr<const Material>> colors_;
  std::unique_ptr<detail::FileCache<ImagePtr>> files_;
};

}  // namespace tercet
