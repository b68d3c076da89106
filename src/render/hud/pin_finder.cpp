#include "render/hud/pin_finder.h"

#include <algorithm>
#include <tuple>

namespace tercet::detail {
namespace {

// The last part of its greatest distance, over which an element fades.
constexpr float kPinFadeShare = 0.15f;

}  // namespace

void PinFinder::gather(std::span<HudTree::Element* const> elements) {
  elements_ = elements;
  pins_.clear();
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const HudTree::Element& element = *elements[i];
    if (const HudRecord& own = element.record; element.pin == &element)
      pins_.push_back({own.slot, own.camera, element.layers, own.order, own.lift, own.maxDistance, {}, {}, i, i});
    Pin& pin = pins_.back();
    pin.end = i + 1;
    for (const HudQuad& quad : element.quads) {
      for (const HudVertex& vertex : quad) {
        pin.min = glm::min(pin.min, element.pixels.corner + vertex.position);
        pin.max = glm::max(pin.max, element.pixels.corner + vertex.position);
      }
    }
  }
  seen_.reserve(pins_.capacity());
}

void PinFinder::addSeen(std::uint32_t camera, const View& view, HudBatch& batch) {
  seen_.clear();
  for (const Pin& pin : pins_) {
    if ((pin.camera == kNone || pin.camera == camera) && (pin.layers & view.layers) != 0) look(pin, view);
  }
  std::ranges::sort(seen_, {}, [](const Seen& seen) { return std::tuple(seen.order, seen.depth, seen.pin->first); });
  for (const Seen& seen : seen_) {
    for (const HudTree::Element* element : elements_.subspan(seen.pin->first, seen.pin->end - seen.pin->first)) {
      if (element->opacity > 0)
        batch.add(element->quads, seen.point + element->pixels.corner, seen.opacity * element->opacity, element->image);
    }
  }
}

// Depth is reversed, and is from 0 to 1 only between the camera's planes.
void PinFinder::look(const Pin& pin, const View& view) {
  const Vec3 position = culler_.worldPose(pin.slot, view.phase).origin() + kUp * pin.lift;
  const Vec4 clip = view.viewProjection * Vec4(position, 1);
  if (!(clip.w > 0 && clip.z >= 0 && clip.z <= clip.w)) return;
  const Vec2 size(view.area.width, view.area.height);
  const Vec2 point = glm::floor((Vec2(clip.x, -clip.y) / clip.w + 1.0f) * size / 2.0f + 0.5f);
  const Vec2 min = point + pin.min, max = point + pin.max;
  if (!(max.x > 0 && max.y > 0 && min.x < size.x && min.y < size.y)) return;
  const float left = pin.maxDistance > 0 ? 1 - glm::distance(position, view.position) / pin.maxDistance : 1;
  if (left > 0) seen_.push_back({pin.order, clip.z / clip.w, &pin, point, std::min(left / kPinFadeShare, 1.0f)});
}

}  // namespace tercet::detail
