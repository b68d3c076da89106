// How a level spells the values of effects' parameters. Each says its own type, so it can be read with no effect at
// hand.
#pragma once

#include "levels/asset_reader.h"
#include "levels/asset_writer.h"

namespace tercet::detail {

// Notes why, if it gives nothing.
std::optional<ParameterValue> readParameter(const JsonValue& json, FieldReader& fields, AssetReader& assets);

// Each must suit `effect`, if there is one.
ParameterValues readParameters(const JsonValue& json, const EffectPtr& effect, FieldReader& fields,
                               AssetReader& assets);

// Those that do not suit `effect`, if there is one, are among the writer's losses.
JsonValue writeParameters(const ParameterValues& values, const EffectPtr& effect, AssetWriter& assets);

std::vector<ScreenEffect> readScreenEffects(const JsonValue& json, FieldReader& fields, AssetReader& assets);
JsonValue writeScreenEffects(std::span<const ScreenEffect> effects, AssetWriter& assets);

// Many programs write 3 as 3.0. This gives floats that are all whole as ints, and any other value as it is.
ParameterValue asWholeNumbers(const ParameterValue& value);

// Whether it is a number that a variable of this kind can hold.
bool suitsKind(double number, ParameterKind kind);

}  // namespace tercet::detail
