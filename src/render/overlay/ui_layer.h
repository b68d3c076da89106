#pragma once

#include "frame/ui/ui_frame.h"
#include "render/overlay/overlay_painter.h"

namespace tercet::detail {

// Draws the debugger's triangles, and keeps its atlas on the device while it is open.
class UiLayer {
 public:
  explicit UiLayer(gpu::Device& device) : device_(device) {}
  UiLayer(const UiLayer&) = delete;
  UiLayer& operator=(const UiLayer&) = delete;
  ~UiLayer() { setAtlas(nullptr); }

  // Before the frame starts.
  void setAtlas(const ImagePtr& atlas);

  // A frame that was laid out for another size is stretched, so that it still meets the scene's edges.
  void paint(const UiFrame& ui, glm::ivec2 pictureSize, OverlayPainter& painter);

 private:
  gpu::Device& device_;
  ImagePtr atlas_;
  gpu::TextureId texture_{};
  ScratchVector<OverlayVertex> vertices_;
  std::vector<OverlayMesh::Run> runs_;
};

}  // namespace tercet::detail
