#pragma once

#include <tercet/core/image.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "core/pipeline_state.h"

namespace tercet::detail {

// The size of one level of a texture. A cube's layers are its faces: +X, -X, +Y, -Y, +Z, -Z.
struct TextureSize {
  int width = 1, height = 1, layers = 1;

  // Only a volume has fewer layers at each level.
  TextureSize atLevel(int level, TextureKind kind) const {
    return {std::max(width >> level, 1), std::max(height >> level, 1),
            kind == TextureKind::Volume ? std::max(layers >> level, 1) : layers};
  }

  // Down to one texel.
  int allLevels(TextureKind kind) const {
    const int longest = std::max({width, height, kind == TextureKind::Volume ? layers : 1});
    return static_cast<int>(std::bit_width(static_cast<unsigned>(longest)));
  }

  std::size_t layerTexels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  std::size_t texels() const { return layerTexels() * static_cast<std::size_t>(layers); }
};

// What an Image has beyond one picture of bytes: layers, levels of its own, or floats.
struct TextureLevels {
  TextureKind kind = TextureKind::Flat;
  TextureSize size{};

  // One of these is empty. The other has each level, from the largest: layer by layer, and row by row from the top.
  std::vector<std::vector<Pixel>> bytes{};
  std::vector<std::vector<Vec4>> floats{};
};

}  // namespace tercet::detail
