#pragma once

#include <tercet/frame/atmosphere.h>

#include "frame/atmosphere/atmosphere_state.h"

namespace tercet::detail {

struct WorldState;

// Turns the sky and fog that a game has set into what the renderer needs.
class AtmosphereSync {
 public:
  explicit AtmosphereSync(WorldState& /*state*/) {}

  Atmosphere settings;

  void write(AtmosphereState& /*sent*/) {}
};

}  // namespace tercet::detail
