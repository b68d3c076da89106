#pragma once

#include <tercet/tercet.h>

namespace frenzy {

inline constexpr tercet::CollisionLayers kGroundLayer = 1, kPropLayer = 2, kShellLayer = 4;

// Lays out the ground and scatters props over it, with a clear lane along Z.
// Returns how far the field reaches from the origin, in metres.
float plantField(tercet::World& world, int propCount);

}  // namespace frenzy
