#include <fmt/core.h>
#include <tercet/assets/asset_root.h>
#include <tercet/assets/material_manager.h>

#include <bit>

#include "assets/caching.h"
#include "assets/loading/file_cache.h"
#include "assets/material_maps.h"
#include "assets/placeholder_image.h"

namespace tercet {
namespace {

detail::FileKind<ImagePtr> imageFiles(const AssetRoot& root) {
  using Contents = detail::FileKind<ImagePtr>::Contents;
  return {.find = [&root](std::string_view name) { return root.find(name); },
          .read = [](const std::filesystem::path& file) -> Result<Contents> {
            Result<Image> image = Image::load(file);
            if (!image) return image.error();
            return Contents{std::make_shared<const Image>(std::move(image).value())};
          },
          .makePlaceholder = detail::makePlaceholderImage,
          .replace =
              [](const ImagePtr& old, const ImagePtr& fresh, detail::AssetHost& host) {
                host.replace(old, fresh);
                return fresh;
              }};
}

}  // namespace

MaterialManager::MaterialManager(const AssetRoot& root)
    : files_(std::make_unique<detail::FileCache<ImagePtr>>(imageFiles(root))) {}

MaterialManager::~MaterialManager() = default;

MaterialPtr MaterialManager::create(Material material) {
  for (const detail::MaterialMap& map : detail::kMaterialMaps) {
    const ImagePtr& image = (material.*map.member).image;
    if (image && !image->valid()) {
      fail(fmt::format("a material's {} is {} x {} with {} pixels", map.name, image->width, image->height,
                       image->pixels.size()));
    }
  }
  return std::make_shared<const Material>(std::move(material));
}

MaterialPtr MaterialManager::color(Color color) {
  return detail::findOrMake(colors_, std::bit_cast<std::array<std::uint32_t, 4>>(color), [&] {
    return create({.color = color, .alphaMode = color.a < 1 ? AlphaMode::Blend : AlphaMode::Opaque});
  });
}

Result<ImagePtr> MaterialManager::tryLoadImage(std::string_view file) { return files_->tryLoad(file); }

ImagePtr MaterialManager::loadImage(std::string_view file) { return files_->load(file); }

void MaterialManager::loadImageInBackground(std::string_view file, std::function<void(const ImagePtr&)> done) {
  files_->loadInBackground(file, nullptr, files_->orPlaceholder(file, std::move(done)));
}

void MaterialManager::tryLoadImageInBackground(std::string_view file,
                                               std::function<void(const Result<ImagePtr>&)> done) {
  files_->loadInBackground(file, nullptr, std::move(done));
}

int MaterialManager::pendingLoads() const { return files_->pending(); }

ImagePtr MaterialManager::createImage(Image pixels) {
  if (!pixels.valid()) {
    fail(fmt::format("an image cannot be {} x {} with {} pixels", pixels.width, pixels.height, pixels.pixels.size()));
  }
  return std::make_shared<const Image>(std::move(pixels));
}

ImagePtr MaterialManager::updateImage(const ImagePtr& image, Image pixels) {
  if (!image) fail("updateImage() was given no image");
  ImagePtr fresh = createImage(std::move(pixels));
  if (files_->host) files_->host->replace(image, fresh);
  return fresh;
}

void MaterialManager::unloadUnused() {
  if (files_->host) files_->host->versions.images.forgetAllDead();
  files_->unloadUnused();
}

}  // namespace tercet
