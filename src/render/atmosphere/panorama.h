// Equirectangular pictures of light, and their blurring for rough reflections.
#pragma once

#include <tercet/core/image.h>

#include <vector>

namespace tercet::detail {

// Its width is a power of two, and twice its height.
struct Panorama {
  static constexpr int kLeastWidth = 256, kMostWidth = 4096;  // of a first level
  static constexpr int kRoughestWidth = 32;

  explicit Panorama(int columns);

  // Resampled to the nearest width that keeps its detail.
  static Panorama of(const Image& picture);

  int height() const { return width / 2; }
  Vec4* row(int y) { return &texels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width)]; }
  const Vec4* row(int y) const { return &texels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width)]; }

  // The angle from straight up to the middle of a row.
  float polarAngle(int y) const { return kPi * (static_cast<float>(y) + 0.5f) / static_cast<float>(height()); }

  int width;
  std::vector<Vec4> texels;
};

// The levels of tercetEnvironment in atmosphere.hlsli, of which `sharp` is the first.
std::vector<Panorama> prefiltered(Panorama sharp);

}  // namespace tercet::detail
