#include "render/hud/hud_layer.h"

#include "render/hud/hud_canvas.h"

namespace tercet::detail {

HudLayer::HudLayer(gpu::Device& device, GpuLooks& looks, const RenderScene& scene, const Culler& culler)
    : device_(device), looks_(looks), scene_(scene), culler_(culler) {}

HudLayer::~HudLayer() = default;

void HudLayer::apply(const Packet& packet) {
  if (!canvas_ && !packet.hud.records().empty())
    canvas_ = std::make_unique<HudCanvas>(device_, looks_, scene_, culler_);
  if (canvas_) canvas_->apply(packet);
}

void HudLayer::prepare(glm::ivec2 pictureSize, const UiFrame& ui) {
  if (canvas_) canvas_->prepare(pictureSize, ui);
}

void HudLayer::paintOver(std::uint32_t camera, const View& view, FrameStats& stats) {
  if (canvas_) canvas_->paintPins(camera, view, stats);
}

void HudLayer::paintLast(FrameStats& stats) {
  if (canvas_) canvas_->paintScreen(stats);
}

}  // namespace tercet::detail
