#include "levels/spare_world.h"

#include "assets/asset_sources.h"
#include "world/world_state.h"

namespace tercet::detail {

SpareWorld::SpareWorld(World& real)
    : state_(std::make_unique<WorldState>(WorldConfig{.tickRate = WorldState::of(real).tickRate,
                                                      .assetRoot = real.assetRoot().folder(),
                                                      .importer = AssetSources::importerOf(real.meshes())})) {}

SpareWorld::~SpareWorld() = default;

World& SpareWorld::world() { return state_->world; }

Ref<Spatial> SpareWorld::make(const ClassView& objectClass, std::string_view name) {
  const Result<Ref<Spatial>> made = world().spawnClass(objectClass.name(), name, OnSpawn::LeaveToCaller);
  return made ? made.value() : nullptr;
}

bool isPlainClass(const ClassView& objectClass) {
  static const ClassView& worldObject = *findClass("tercet.object").value();
  return worldObject.isA(objectClass);
}

}  // namespace tercet::detail
