// From a world to a SavedWorld, and back.
#pragma once

#include "levels/saves/kept_assets.h"
#include "levels/saves/saved_world.h"

namespace tercet::detail {

// It changes nothing.
Result<SavedWorld> captureWorld(WorldState& state, Losses& losses);

// A saved game that has been checked, and has all that it needs.
struct LoadableWorld {
  SavedWorld saved{};
  std::vector<const ClassView*> classes{};  // for each of the saved ones
  KeptAssets kept{};

  // The error has no file.
  static Result<LoadableWorld> read(World& world, std::string_view fileBytes);
};

void restoreWorld(WorldState& state, const LoadableWorld& loaded, Losses& losses);

// loadGame(), for a file that has been read.
Result<void> loadGameFrom(World& world, std::string_view fileBytes, const std::string& name);

// What a load makes of an object of this class that no constructor spawns.
const ClassView& nearestSpawnable(const ClassView& objectClass);

}  // namespace tercet::detail
