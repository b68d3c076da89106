// What happens to one body apart from its contacts and joints.
#pragma once

#include "physics/dynamics/records.h"

namespace tercet::detail::bullet {

// Changes its velocities by gravity, forces and damping.
void accelerate(RigidBody& body, Vec3 gravity, float seconds);

// Changes its pose by its velocities, as far as `travel` lets it.
void integrate(RigidBody& body, float seconds);

}  // namespace tercet::detail::bullet
