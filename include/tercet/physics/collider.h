#pragma once

#include <tercet/physics/shape.h>

namespace tercet {

// Bits, with meanings of the game's choosing. They have nothing to do with the layers that cameras see.
using CollisionLayers = std::uint32_t;

// How an object collides. The shape moves, turns and scales with it; a sphere or capsule stays round.
struct Collider {
  Shape shape{};

  // Two colliders meet if each is on a layer in the other's mask.
  CollisionLayers layers = 1;
  CollisionLayers mask = 0xffffffff;

  // A trigger stops nothing. It notices what enters and leaves it.
  bool trigger = false;

  float friction = 0.6f;  // where two colliders touch, the geometric mean of theirs is used
  float bounce = 0;       // from 0 to 1; where two touch, the greater is used

  bool operator==(const Collider&) const = default;
};

}  // namespace tercet
