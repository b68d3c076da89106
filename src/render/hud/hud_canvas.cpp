#include "render/hud/hud_canvas.h"

namespace tercet::detail {
namespace {

// Its edges are rounded as those of a camera's viewport are.
gpu::Area hudAreaOf(const Viewport& scene, Vec2 pictureSize) {
  const glm::ivec2 first(glm::min(glm::round(scene.position * pictureSize), pictureSize - 1.0f));
  const glm::ivec2 end(
      glm::clamp(glm::round((scene.position + scene.size) * pictureSize), Vec2(first + 1), pictureSize));
  return {first.x, first.y, end.x - first.x, end.y - first.y};
}

}  // namespace

HudCanvas::HudCanvas(gpu::Device& device, GpuLooks& looks, const RenderScene& scene, const Culler& culler)
    : looks_(looks), tree_(scene), atlas_(device), pins_(culler), painter_(device), screen_(device), inWorld_(device) {}

void HudCanvas::apply(const Packet& packet) {
  changed_ |= tree_.apply(packet);
  newCameras_.clear();
  for (const StageCamera& camera : packet.stage.cameras) {
    if (!camera.target) newCameras_.emplace_back(camera.slot, camera.viewport);
  }
  if (newCameras_ == cameras_) return;
  cameras_ = newCameras_;
  changed_ = screenChanged_ = true;
}

void HudCanvas::prepare(glm::ivec2 pictureSize, const UiFrame& ui) {
  showsScreen_ = !ui.camera;
  const gpu::Area area = hudAreaOf(ui.scene, pictureSize);
  const bool resized = area.width != area_.width || area.height != area_.height;
  area_ = area;
  if (!std::exchange(changed_, false) && !resized) return;

  unit_ = static_cast<float>(area.height) / kHudUnitsHigh;
  const bool rearranged = tree_.arrange();
  const bool mayBeSharper = rearranged && atlas_.largestEm() < GlyphAtlas::kLargestEm;
  if (resized || mayBeSharper) {
    atlas_.clear();
    tree_.markAllStale();
  }
  screenChanged_ |= resized || rearranged;
  for (Element* element : tree_.shown()) place(*element);
  makeQuads();
  bytesSent_ += atlas_.upload();
  pins_.gather(tree_.pinned());

  if (!std::exchange(screenChanged_, false)) return;
  screen_.clear();
  for (const Element* element : tree_.onScreen()) {
    if (element->opacity > 0) screen_.add(element->quads, element->pixels.corner, element->opacity, element->image);
  }
}

std::optional<HudBox> HudCanvas::frameOf(const Element& element) const {
  const Vec2 screen = Vec2(area_.width, area_.height) / unit_;
  if (element.record.inWorld) return HudBox{};
  if (element.record.camera == kNone) return element.parent ? element.parent->box : HudBox{Vec2(0), screen};
  for (const auto& [slot, viewport] : cameras_) {
    if (slot == element.record.camera) return HudBox{viewport.position * screen, viewport.size * screen};
  }
  return std::nullopt;
}

// One with no frame gets no opacity.
void HudCanvas::place(Element& element) {
  const std::optional<HudBox> frame = frameOf(element);
  const float opacity = frame ? element.record.opacity * (element.parent ? element.parent->opacity : 1) : 0;
  const HudBox box = element.record.placement.in(frame.value_or(HudBox{}));
  const Vec2 corner = glm::floor(box.corner * unit_ + 0.5f);
  const HudBox pixels{corner, glm::floor((box.corner + box.size) * unit_ + 0.5f) - corner};

  element.stale |= !element.box || element.box->size != box.size || element.pixels.size != pixels.size;
  screenChanged_ |= !element.pin && (element.opacity != opacity || element.pixels.corner != corner);
  element.box = frame ? std::optional(box) : std::nullopt;
  element.pixels = pixels;
  element.opacity = opacity;
}

// A full atlas starts again with only what is shown. If that crowds it, it would soon be full again, so it grows.
void HudCanvas::makeQuads() {
  if (makeStaleQuads()) return;
  atlas_.clear();
  do {
    tree_.markAllStale();
  } while ((!makeStaleQuads() || atlas_.crowded()) && atlas_.makeRoom());
}

// Returns whether every glyph has found room.
bool HudCanvas::makeStaleQuads() {
  for (Element* element : tree_.shown()) {
    if (!element->box || element->opacity == 0 || !std::exchange(element->stale, false)) continue;
    const HudRecord& record = element->record;
    painter_.prepare(record.image != nullptr);
    element->image = record.image ? looks_.texture(record.image, true) : gpu::TextureId{};
    maker_.make(record, element->box->size, element->pixels.size, unit_, element->quads);
    screenChanged_ |= !element->pin;
  }
  return !atlas_.overflowed();
}

void HudCanvas::paintPins(std::uint32_t camera, const View& view, FrameStats& stats) {
  inWorld_.clear();
  pins_.addSeen(camera, view, inWorld_);
  painter_.paint(inWorld_, view.area, atlas_.texture(), stats);
}

// The debugger's free camera is not the player's view.
void HudCanvas::paintScreen(FrameStats& stats) {
  stats.bytesSent += std::exchange(bytesSent_, 0);
  if (showsScreen_) painter_.paint(screen_, area_, atlas_.texture(), stats);
}

}  // namespace tercet::detail
