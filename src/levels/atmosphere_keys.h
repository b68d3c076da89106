// A level's "sky", "fog", "exposure" and "toneMapping", on their way in and out.
#pragma once

#include "levels/asset_reader.h"
#include "levels/asset_writer.h"
#include "levels/blueprint.h"

namespace tercet::detail {

AtmospherePlan readAtmosphere(const JsonValue& level, FieldReader& fields, AssetReader& assets);
void applyAtmosphere(const AtmospherePlan& plan, Atmosphere& atmosphere);

// What differs from a new world's.
AtmospherePlan captureAtmosphere(const Atmosphere& atmosphere);
void writeAtmosphere(const AtmospherePlan& plan, AssetWriter& assets, JsonValue& level);

}  // namespace tercet::detail
