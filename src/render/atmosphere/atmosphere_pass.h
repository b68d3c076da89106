#pragma once

#include <tercet/frame/stats.h>

#include "render/gpu_looks.h"
#include "render/view.h"

namespace tercet::detail {

// The sky, its light and the fog, on the device.
class AtmospherePass {
 public:
  AtmospherePass(gpu::Device& /*device*/, GpuLooks& /*looks*/) {}

  void apply(const Packet& /*packet*/) {}

  // Once for each camera, before its shadows and its own draws.
  void bind(const View& /*view*/, FrameStats& /*stats*/) {}

  // Null if there is none. It is drawn after what writes depth.
  const GpuPart* sky() const { return nullptr; }
};

}  // namespace tercet::detail
