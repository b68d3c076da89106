#pragma once

#include <tercet/assets/material.h>

namespace tercet::detail {

// A magenta and black checker, to stand in for an image that could not be loaded.
inline ImagePtr makePlaceholderImage() {
  constexpr int kSize = 64, kSquare = 8;
  Image image{kSize, kSize};
  for (int i = 0; i < kSize * kSize; ++i) {
    image.pixels.push_back((i % kSize / kSquare + i / kSize / kSquare) % 2 == 0 ? Pixel{255, 0, 255} : Pixel{0, 0, 0});
  }
  return std::make_shared<const Image>(std::move(image));
}

}  // namespace tercet::detail
