// The part of a packet that is not about objects. It is small, and sent whole in every tick.
#pragma once

#include <tercet/assets/material.h>
#include <tercet/core/lens.h>
#include <tercet/frame/graphics_settings.h>
#include <tercet/spatial/partition.h>

#include <memory>
#include <optional>
#include <vector>

#include "effects/shader.h"
#include "frame/atmosphere/atmosphere_state.h"
#include "frame/rumble.h"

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

struct ScreenChain;

struct StageCamera {
  std::uint32_t slot = 0;
  std::uint32_t layers = ~0u;
  Lens lens{};
  Changing<float> zoom{};  // replaces lens.zoom
  Viewport viewport{};
  ImagePtr target{};  // null for the picture
  std::optional<Color> background{};
  std::shared_ptr<const ScreenChain> screen{};  // null with no screen effects
};

struct Stage {
  std::vector<StageCamera> cameras;  // in the order of drawing
  AtmosphereState atmosphere;
  Changing<Vec4> background;
  Vec3 toSun = kUp;
  Color sun, ambient;
  GraphicsSettings graphics;
  WindowSettings window;
  Rumbles rumbles{};
  bool paused = false;                                // the tick number stands still, and so does all that is drawn
  std::shared_ptr<const PartitionFactory> partition;  // null for the default
  std::shared_ptr<const Shader> lineShader;           // set once there are debug lines
};

}  // namespace tercet::detail
