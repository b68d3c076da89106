#pragma once

#include "frame/ui/ui_frame.h"
#include "render/gpu_looks.h"
#include "render/hud/pin_finder.h"
#include "render/hud/quad_maker.h"

namespace tercet::detail {

// Lays the HUD out in pixels, in a frame in which it or the picture has changed, and keeps the result.
class HudCanvas {
 public:
  HudCanvas(gpu::Device& device, GpuLooks& looks, const RenderScene& scene, const Culler& culler);

  void apply(const Packet& packet);
  void prepare(glm::ivec2 pictureSize, const UiFrame& ui);
  void paintPins(std::uint32_t camera, const View& view, FrameStats& stats);
  void paintScreen(FrameStats& stats);

 private:
  using Element = HudTree::Element;
  using CameraPlaces = std::vector<std::pair<std::uint32_t, Viewport>>;

  std::optional<HudBox> frameOf(const Element& element) const;
  void place(Element& element);
  void makeQuads();
  bool makeStaleQuads();

  GpuLooks& looks_;
  HudTree tree_;
  GlyphAtlas atlas_;
  QuadMaker maker_{atlas_};
  PinFinder pins_;
  HudPainter painter_;
  HudBatch screen_, inWorld_;

  CameraPlaces cameras_, newCameras_;  // those that draw on the screen
  gpu::Area area_{0, 0, 0, 0};         // of the picture: what the game takes for all of it
  float unit_ = 1;                     // pixels
  bool changed_ = false, screenChanged_ = false, showsScreen_ = true;
  std::size_t bytesSent_ = 0;
};

}  // namespace tercet::detail
