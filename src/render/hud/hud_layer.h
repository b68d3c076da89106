#pragma once

#include <tercet/frame/stats.h>

#include <memory>

#include "frame/ui/ui_frame.h"
#include "render/culler.h"
#include "render/gpu_looks.h"

namespace tercet::detail {

class HudCanvas;

// Draws the HUD. It holds nothing until the world's first element arrives.
class HudLayer {
 public:
  HudLayer(gpu::Device& device, GpuLooks& looks, const RenderScene& scene, const Culler& culler);
  ~HudLayer();

  void apply(const Packet& packet);

  // Before the device starts the frame.
  void prepare(glm::ivec2 pictureSize, const UiFrame& ui);

  // After each camera that draws on the screen, and then once after all of them.
  void paintOver(std::uint32_t camera, const View& view, FrameStats& stats);
  void paintLast(FrameStats& stats);

 private:
  gpu::Device& device_;
  GpuLooks& looks_;
  const RenderScene& scene_;
  const Culler& culler_;
  std::unique_ptr<HudCanvas> canvas_;
};

}  // namespace tercet::detail
