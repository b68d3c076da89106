#include "debugger/scene/markers.h"

#include <tercet/world/hud_menu.h>

#include <algorithm>
#include <string_view>
#include <typeinfo>

#include "debugger/scene/slots.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

constexpr std::uint32_t kSlotsInAFrame = 8192;
constexpr int kMarkersFoundInAFrame = 512;
constexpr std::size_t kMostMarkers = 128;
constexpr float kMarkerRadius = 11;  // points

// It is seen already, and its icon would cover the object that it is over.
bool isOnHud(const Spatial& object) { return isA<HudElement>(&object) || isA<HudMenuItem>(&object); }

}  // namespace

void Markers::search(DebugContext& context) {
  const SceneGraph& graph = sceneGraphOf(context.world);
  const std::uint32_t end = std::min(next_ + kSlotsInAFrame, graph.slotCount());
  const std::type_info* lastType = nullptr;
  const char* icon = nullptr;
  for (int count = 0; next_ < end && count < kMarkersFoundInAFrame; ++next_) {
    if (!graph.alive(next_) || rendererAt(graph, next_).mesh) continue;
    Spatial& object = *graph.object(next_);
    if (std::exchange(lastType, &typeid(object)) != &typeid(object)) {
      icon = ui::iconOf(object);
      if (icon == std::string_view(ui::icon::kNode) || isOnHud(object)) icon = nullptr;
    }
    // An entity with children is usually drawn by them.
    if (!icon || (icon == std::string_view(ui::icon::kLogic) && graph.hierarchy.firstChild(next_) != kNone)) continue;
    const float distance = glm::distance(object.worldPosition(), context.view.eye().position);
    if (distance >= 0) found_.push_back({&object, icon, distance});
    ++count;
  }
  if (found_.size() > 2 * kMostMarkers) keepNearest();
  if (next_ < graph.slotCount()) return;
  keepNearest();
  shown_.swap(found_);
  found_.clear();
  next_ = 0;
}

// The farthest comes first, so that nearer icons are drawn over it.
void Markers::keepNearest() {
  std::sort(found_.begin(), found_.end(), [](const Marker& a, const Marker& b) { return a.distance > b.distance; });
  if (found_.size() > kMostMarkers) found_.erase(found_.begin(), found_.end() - kMostMarkers);
}

void Markers::draw(DebugContext& context) {
  search(context);
  SceneView& view = context.view;
  for (Marker& marker : shown_) {
    const bool isEye = !view.isFree() && marker.object == context.world.camera();
    marker.place = marker.object && !isEye ? view.worldToScreen(marker.object->worldPosition()) : std::nullopt;
    if (!marker.place || !view.contains(*marker.place)) continue;
    const ImU32 color = context.selection.contains(marker.object) ? ui::kSelected
                        : marker.object->visible()                ? ui::kText
                                                                  : ui::kFaint;
    const Vec2 extent = ui::fromIm(ImGui::CalcTextSize(marker.icon)), center = glm::floor(*marker.place);
    view.drawList().AddCircleFilled(ui::toIm(center), ui::px(kMarkerRadius), ui::withAlpha(ui::kShade, 170));
    view.drawList().AddText(ui::toIm(glm::round(center - extent * 0.5f)), color, marker.icon);
  }
}

Ref<Spatial> Markers::at(Vec2 point) const {
  const auto found = std::find_if(shown_.rbegin(), shown_.rend(), [&](const Marker& marker) {
    return marker.place && glm::distance(*marker.place, point) <= ui::px(kMarkerRadius);
  });
  return found == shown_.rend() ? nullptr : found->object;
}

}  // namespace tercet::detail
