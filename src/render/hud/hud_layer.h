#pragma once

#include "frame/ui/ui_frame.h"
#include "render/culler.h"
#include "render/gpu_looks.h"
#include "render/overlay/overlay_painter.h"

namespace tercet::detail {

class HudLayer {
 public:
  HudLayer(gpu::Device& /*device*/, GpuLooks& /*looks*/, RenderScene& /*scene*/, Culler& /*culler*/,
           OverlayPainter& /*painter*/) {}

  void apply(const Packet& /*packet*/) {}

  // Before the device starts the frame.
  void prepare(glm::ivec2 /*pictureSize*/) {}

  // After each camera that draws on the screen, and then once after all of them.
  void paintOver(std::uint32_t /*camera*/, const View& /*view*/, FrameStats& /*stats*/) {}
  void paintLast(const UiFrame& /*ui*/, float /*phase*/, FrameStats& /*stats*/) {}
};

}  // namespace tercet::detail
