#pragma once

#include "core/archive.h"
#include "levels/saves/kept_assets.h"
#include "reflect/saved_wiring.h"

namespace tercet::detail {

// Values in an Archive: an object by its slot, and an asset by its number.
class ValueCoder {
 public:
  explicit ValueCoder(AssetKeeper& keeper) : keeper_(&keeper) {}

  // For reading. With no `graph`, every object is read as an empty Ref.
  ValueCoder(const KeptAssets& kept, const SceneGraph* graph) : kept_(&kept), graph_(graph) {}

  static std::uint32_t slotOf(const Ref<Spatial>& object) { return object ? SceneGraph::slotOf(*object) : kNone; }
  Ref<Spatial> objectAt(std::uint32_t slot) const;

  // One whose kind is known, and one that is written with it.
  void transfer(Archive& archive, ValueKind kind, Value& value) const;
  void transfer(Archive& archive, Value& value) const;

  void transfer(Archive& archive, std::vector<Value>& values) const;
  void transfer(Archive& archive, SavedWiring& wiring) const;

 private:
  void transferObject(Archive& archive, Ref<Spatial>& object) const;
  void transferAsset(Archive& archive, Value empty, Value& value) const;

  AssetKeeper* keeper_ = nullptr;
  const KeptAssets* kept_ = nullptr;
  const SceneGraph* graph_ = nullptr;
};

}  // namespace tercet::detail
