#pragma once

#include <tercet/world/world.h>

#include <map>
#include <set>

#include "levels/json.h"

namespace tercet::detail {

// Describes assets for a level that is being saved. One from a file is named by its path, and one made from arrays or
// values is put in a table, once, and named from there.
class AssetWriter {
 public:
  // `folder` will hold the level.
  AssetWriter(World& world, std::filesystem::path folder) : world_(world), folder_(std::move(folder)) {}

  JsonValue image(const ImagePtr& picture);
  JsonValue mesh(const MeshPtr& drawn);
  JsonValue material(const MaterialPtr& values);
  JsonValue effect(const EffectPtr& shaders);
  JsonValue shape(const Shape& solid, const MeshPtr& ownMesh);

  // What could not be described, such as "its effect". Taking them empties the list.
  void lose(std::string what) { losses_.push_back(std::move(what)); }
  std::vector<std::string> takeLosses() { return std::exchange(losses_, {}); }

  void moveTablesTo(JsonValue& level);

 private:
  struct Table {
    std::string_view key, stem;
    JsonValue entries = JsonValue::object();
    std::set<std::string> foldedNames{};

    // Gives the name that it is filed under.
    JsonValue add(JsonValue entry, std::string_view wantedName = {});
  };

  template <class Describe>
  JsonValue once(const void* asset, const Describe& describe);

  JsonValue pathOf(const std::filesystem::path& file) const;
  JsonValue describeMesh(const MeshPtr& drawn);
  JsonValue describeParts(const BaseMesh& drawn);
  JsonValue describeMaterial(const Material& values);
  JsonValue describeMap(const TextureMap& map);
  JsonValue describeImage(const ImagePtr& image);
  JsonValue describePoints(const Shape& solid);

  World& world_;
  std::filesystem::path folder_;
  Table images_{"images", "image"}, materials_{"materials", "material"}, effects_{"effects", "effect"};
  Table meshes_{"meshes", "mesh"}, shapes_{"shapes", "shape"};
  std::map<const void*, JsonValue> described_;
  std::vector<std::string> losses_;
};

}  // namespace tercet::detail
