#pragma once

#include "debugger/context.h"
#include "edits/edit.h"

namespace tercet::detail {

enum class AssetKind : std::uint8_t { Mesh, Material, Effect, Image };

// Such as "box 1 x 2 x 1" or "tanks/tiger.fbx". The value is a mesh, a material or an effect.
std::string assetTitle(const Value& asset, World& world);
std::string imageTitle(const ImagePtr& image, World& world);

// A field that lists the built-in assets of a kind, those that objects have, and the files under the asset root.
class AssetChooser {
 public:
  std::optional<EditValue> draw(World& world, AssetKind kind, std::string_view shown);

 private:
  struct Offer {
    const char* group;
    std::string title;
    EditValue value;
  };

  void offerBuiltIn(AssetKind kind);
  void offerInUse(World& world, AssetKind kind);
  void offerFiles(World& world, AssetKind kind);

  std::string filter_;
  std::vector<Offer> offers_;  // listed as the box opens
};

}  // namespace tercet::detail
