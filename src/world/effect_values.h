#pragma once

#include "frame/effects/effect_changes.h"

namespace tercet::detail {

struct WorldState;

// Those of the game's semantics that have changed. It runs game code.
void writeSemantics(WorldState& state, EffectChanges& changes);

// The parameters that objects have changed. It comes before the looks are written.
void writeObjectValues(WorldState& state, EffectChanges& changes);

}  // namespace tercet::detail
