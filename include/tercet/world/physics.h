#pragma once

#include <tercet/core/math.h>

namespace tercet {

namespace detail {
class RigidBodies;
struct WorldState;
}  // namespace detail

// What holds for all bodies in a world.
class Physics {
 public:
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;

  // It starts as 9.81 metres a second squared, downwards. Changing it wakes every body.
  Vec3 gravity() const;
  void setGravity(Vec3 gravity);

 private:
  friend struct detail::WorldState;
  explicit Physics(detail::RigidBodies& bodies) : bodies_(bodies) {}

  detail::RigidBodies& bodies_;
};

}  // namespace tercet
