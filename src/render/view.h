#pragma once

#include <tercet/core/lens.h>

#include "gpu/device.h"

namespace tercet::detail {

// What decides levels of detail. A light's view has its camera's, so that a shadow fits what casts it.
struct DetailScale {
  Vec3 eye{0};
  float errorAtEye = 0, errorPerMetre = 0;  // the metres that a surface may be off by, and how that grows with distance
};

// What a camera or a light sees in one frame.
struct View {
  Mat4 viewProjection{1};
  Vec3 position{0};
  Quat rotation = kNoRotation;
  Vec3 forward = kForward;
  Lens lens{};
  gpu::Area area{};  // of its target
  std::uint32_t layers = 0;
  float phase = 0;
  bool needsAllDepths = false;
  DetailScale detail{};

  float aspect() const { return static_cast<float>(area.width) / static_cast<float>(area.height); }
};

}  // namespace tercet::detail
