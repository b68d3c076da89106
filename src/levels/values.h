// Reflected values to and from JSON. References to objects are left to the callers, who know the objects.
#pragma once

#include "levels/asset_reader.h"
#include "levels/asset_writer.h"

namespace tercet::detail {

// Notes why, if it gives nothing.
std::optional<Value> readValue(const JsonValue& json, const ValueType& type, FieldReader& fields, AssetReader& assets);

// A shape that is fitted to `ownMesh` is written as that.
JsonValue writeValue(const Value& value, const ValueType& type, AssetWriter& assets, const MeshPtr& ownMesh = {});

// The inputs of that name in all classes, for a connection whose receiver is not known.
std::vector<const InputView*> inputsNamed(std::string_view name);

}  // namespace tercet::detail
