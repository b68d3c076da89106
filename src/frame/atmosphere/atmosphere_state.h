#pragma once

#include <tercet/frame/atmosphere.h>

#include <memory>

#include "effects/shader.h"

namespace tercet::detail {

// The sky, the fog and the exposure, as they are sent in every tick.
struct AtmosphereState {
  Atmosphere settings{};                      // every number finite and in range; a picture's sky has a picture
  std::shared_ptr<const Shader> skyShader{};  // null if no sky is drawn
};

}  // namespace tercet::detail
