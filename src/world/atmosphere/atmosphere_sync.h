#pragma once

#include <tercet/frame/atmosphere.h>

#include <optional>

#include "effects/shader_family.h"
#include "frame/atmosphere/atmosphere_state.h"

namespace tercet::detail {

struct WorldState;

// Turns the sky and fog that a game has set into what the renderer needs.
class AtmosphereSync {
 public:
  explicit AtmosphereSync(WorldState& state) : state_(state) {}

  Atmosphere settings;

  // `sent` is as the last call left it.
  void write(AtmosphereState& sent);

 private:
  // The macros of atmosphere.hlsli.
  struct Macros {
    int sky = 0, skyLights = 0, fog = 0, toneMapping = static_cast<int>(ToneMapping::Neutral);

    static Macros of(const Atmosphere& atmosphere);
    std::string text() const;
    bool operator==(const Macros&) const = default;
  };

  WorldState& state_;
  Macros macros_;
  std::optional<ShaderFamily> skyShaders_;
};

}  // namespace tercet::detail
