// Between the values that edits hold and those that objects take.
#pragma once

#include "edits/objects.h"

namespace tercet::detail {

// `kind` says what an AssetText describes. A shape may be fitted to `ownMesh`.
Result<Value> resolveValue(const EditValue& given, ValueKind kind, const Successors& successors,
                           const MeshPtr& ownMesh = {});

// From an AssetText, or no value.
Result<ImagePtr> resolveImage(const EditValue& given, World& world);

// An asset that was made in code from arrays has no short text, and gives nothing.
std::optional<EditValue> editValueOf(const Value& value, World& world, const MeshPtr& ownMesh = {});

// The same effect with another of its techniques. Nothing for one that failed to load.
std::optional<EditValue> withTechnique(const EffectPtr& effect, std::string_view technique, World& world);

}  // namespace tercet::detail
