#pragma once

#include "frame/effects/effect_changes.h"

namespace tercet::detail {

struct WorldState;

// Once a tick, before the looks are written: the game's semantics, and the parameters that objects have changed.
void writeEffectValues(WorldState& state, EffectChanges& changes);

// The second of those alone, which runs no game code.
void writeObjectValues(WorldState& state, EffectChanges& changes);

}  // namespace tercet::detail
