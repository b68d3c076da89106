#pragma once

#include "physics/dynamics/records.h"

namespace tercet::detail::bullet {

// Finds a body's centre of mass, inertia and radii from its parts, which share its mass by their volumes.
void weigh(RigidBody& body, const Slab<BodyShape>& shapes);

}  // namespace tercet::detail::bullet
