#include <fmt/core.h>
#include <tercet/assets/asset_root.h>
#include <tercet/assets/material_manager.h>

#include <bit>

#include "assets/caching.h"
#include "assets/material_maps.h"
#include "assets/placeholder_image.h"

namespace tercet {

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

Result<ImagePtr> MaterialManager::tryLoadImage(std::string_view file) {
  const Result<std::filesystem::path> path = root_.find(file);
  if (!path) return path.error();
  if (const auto known = images_.find(path.value()); known != images_.end()) return known->second;
  Result<Image> image = Image::load(path.value());
  if (!image) return image.error();
  return images_[path.value()] = std::make_shared<const Image>(std::move(image).value());
}

ImagePtr MaterialManager::loadImage(std::string_view file) {
  if (ImagePtr image = detail::loadOrWarn(failed_, file, [&] { return tryLoadImage(file); })) return image;
  if (!placeholder_) placeholder_ = detail::makePlaceholderImage();
  return placeholder_;
}

}  // namespace tercet
