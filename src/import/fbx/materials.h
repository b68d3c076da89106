// The many kinds of FBX material, each read as metal and roughness.
#pragma once

#include <array>

#include "import/fbx/textures.h"
#include "import/map_packer.h"

namespace tercet::detail::fbx {

class Materials {
 public:
  Materials(Document& document, TextureFiles& files, bool readsFiles)
      : document_(document), textures_(document, files, readsFiles), images_(files) {}

  // For a mesh whose UV sets have these names.
  MaterialPtr get(const Object& source, std::span<const std::string_view> uvSets);

 private:
  // A material before its textures are packed. Where a property has a texture, its number scales the texture.
  struct Surface {
    Material material{};
    Texture color{}, emissive{}, normal{}, occlusion{}, metal{}, roughness{}, opacity{};
    bool opacityIsTransparency = false;  // white is clear, in a texture with no alpha
    bool roughnessIsGloss = false;       // white is smooth
  };
  struct Converted {
    Material material{};
    std::array<std::string_view, 5> uvSets{};    // in the order of kMaterialMaps
    std::map<unsigned, MaterialPtr> variants{};  // by which maps use the second set
  };

  Surface readClassic(const Object& source);
  Surface readStandardSurface(const Object& source);
  Surface readStingray(const Object& source);
  void packOpacity(const Object& source, Surface& surface);
  Texture packMetalRough(const Object& source, const Surface& surface);
  Converted convert(const Object& source);

  Document& document_;
  Textures textures_;
  MapPacker images_;
  std::map<const Object*, Converted> converted_;
  Budget count_{kMaterialLimit};
};

}  // namespace tercet::detail::fbx
