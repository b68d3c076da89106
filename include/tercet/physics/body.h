#pragma once

#include <cstdint>

namespace tercet {

enum class BodyType : std::uint8_t {
  Static,     // it has no mass, and stands still
  Kinematic,  // it has no mass, and game code or a velocity is moving it; it pushes and is never pushed
  Dynamic,    // it has mass; gravity, forces and contacts move it
};

// How an object answers to forces.
struct Body {
  float mass = 0;  // kilograms; with 0, no force moves it
  float gravityScale = 1;
  float linearDamping = 0;  // the share of its speed that it loses in a second, from 0 to 1
  float angularDamping = 0.05f;
  bool upright = false;  // contacts and torques do not turn it
  bool canSleep = true;

  bool operator==(const Body&) const = default;
};

}  // namespace tercet
