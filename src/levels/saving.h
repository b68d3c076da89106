// The two steps of saving: from a world to a blueprint, and from that to text.
#pragma once

#include <filesystem>

#include "levels/asset_writer.h"
#include "levels/blueprint.h"
#include "levels/losses.h"

namespace tercet::detail {

// With the root as `top`, the whole world and its settings.
Result<Blueprint> capture(const Ref<Spatial>& top, Losses& losses);

// An object and all below it, to be built again in the same world. Its blueprint has no connections, deliveries
// or parameters.
struct Snapshot {
  Blueprint blueprint{};
  std::vector<Ref<Spatial>> objects{};  // that the plans were taken from
};
Result<Snapshot> takeSnapshot(const Ref<Spatial>& top, Losses& losses);

// Paths are written from `folder`.
Result<std::string> levelText(World& world, const Blueprint& level, const std::filesystem::path& folder,
                              Losses& losses);

// The same, added to `root`, with the tables of all that `assets` has described.
Result<JsonValue> levelJson(const Blueprint& level, AssetWriter& assets, Losses& losses, JsonValue root);

}  // namespace tercet::detail
