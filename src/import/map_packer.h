#pragma once

#include <tercet/assets/material.h>

#include <map>
#include <tuple>

#include "import/texture_files.h"

namespace tercet::detail {

// A texture that holds one number for each pixel.
struct MapChannel {
  ImagePtr image{};
  char channel = 'l';        // 'r', 'g', 'b', 'm' for alpha or 'l' for luminance
  float base = 0, gain = 1;  // the number is base + gain x the channel

  auto key() const { return std::tuple(image.get(), channel, base, gain); }
};

// MTL and FBX have a file for each property, and a Material packs them as glTF does. Each packed image is made once.
class MapPacker {
 public:
  explicit MapPacker(TextureFiles& textures) : textures_(textures) {}

  // `color` may be null, for white.
  ImagePtr withOpacity(const ImagePtr& color, const MapChannel& opacity);

  // Either may lack an image.
  ImagePtr metalRough(const MapChannel& metal, const MapChannel& roughness);

  // Bump maps hold heights in some programs and normals in others. This gives normals for either.
  ImagePtr normals(const MapChannel& bump);

  // Blend if much of the image is partly clear, Mask if it only has holes, and Opaque if it has none.
  AlphaMode alphaModeOf(const ImagePtr& image);

 private:
  using ChannelKey = decltype(MapChannel().key());

  TextureFiles& textures_;
  std::map<std::pair<const Image*, ChannelKey>, ImagePtr> withOpacity_;
  std::map<std::pair<ChannelKey, ChannelKey>, ImagePtr> metalRough_;
  std::map<ChannelKey, ImagePtr> normals_;
  std::map<const Image*, AlphaMode> alphaModes_;
};

}  // namespace tercet::detail
