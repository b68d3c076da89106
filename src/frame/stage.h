// The part of a packet that is not about objects. It is small, and sent whole in every tick.
#pragma once

#include <tercet/core/color.h>
#include <tercet/core/lens.h>
#include <tercet/frame/graphics_settings.h>
#include <tercet/spatial/partition.h>

#include <memory>

#include "effects/shader.h"

namespace tercet::detail {

// Times between ticks are given as a phase: ticks since the latest one. It is negative when interpolating.
inline constexpr float kMaxPhase = 2;

// A value and how much it changed in the latest tick.
template <class T>
struct Changing {
  T value{};
  T step{};
  bool steady = false;  // it changed in the tick before as well, so the change may be expected to go on

  T at(float phase, Smoothing smoothing) const {
    return steady || smoothing == Smoothing::Interpolate ? value + step * phase : value;
  }
};

struct Stage {
  std::uint32_t camera = 0;  // its slot
  std::uint32_t cameraLayers = ~0u;
  Lens lens;
  Changing<float> zoom;  // replaces lens.zoom
  Changing<Vec4> background;
  Vec3 toSun = kUp;
  Color sun, ambient;
  GraphicsSettings graphics;
  WindowSettings window;
  std::shared_ptr<const PartitionFactory> partition;  // null for the default
  std::shared_ptr<const Shader> lineShader;           // set once there are debug lines
};

}  // namespace tercet::detail
