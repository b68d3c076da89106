// How a level spells the values of effects' parameters. Each says its own type, so it can be read with no effect at
// hand.
#pragma once

#include "levels/asset_reader.h"
#include "levels/asset_writer.h"

namespace tercet::detail {

// Notes why, if it gives nothing.
std::optional<ParameterValue> readParameter(const JsonValue& json, FieldReader& fields, AssetReader& assets);

JsonValue writeParameters(const ParameterValues& values, AssetWriter& assets);

// Whether it is a number that a variable of this kind can hold.
bool suitsKind(double number, ParameterKind kind);

}  // namespace tercet::detail
