#include "debugger/scene/scene_editor.h"

#include "debugger/scene/picking.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

FlyCamera::Drag dragFromButtons() {
  if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) return FlyCamera::Drag::Look;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Middle)) return FlyCamera::Drag::Slide;
  return ImGui::GetIO().KeyAlt ? FlyCamera::Drag::Orbit : FlyCamera::Drag::None;
}

Aabb boundsOfSelection(const Selection& selection) {
  Aabb bounds;
  for (const Ref<Spatial>& object : selection.all()) {
    if (!object) continue;
    const Ref<Node> node = object.as<Node>();
    const Aabb drawn = node ? node->worldBounds() : Aabb{};
    bounds.add(drawn.empty() ? Aabb::around(object->worldPosition(), Vec3(0.5f)) : drawn);
  }
  return bounds;
}

}  // namespace

void SceneEditor::steer(DebugContext& context, const Area& area) {
  ImGui::SetCursorScreenPos(ui::toIm(area.corner));
  ImGui::InvisibleButton(
      "view", ui::toIm(area.size),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  ui::mark("view");
  hovered_ = ImGui::IsItemHovered();
  if (ImGui::IsItemActivated()) drag_ = dragFromButtons();
  if (!ImGui::IsItemActive()) drag_ = FlyCamera::Drag::None;
  held_ = ImGui::IsItemActive() && drag_ == FlyCamera::Drag::None;
  pressed_ = held_ && ImGui::IsItemActivated();

  obeyRequests(context);
  const bool takesWheel = !held_ && (hovered_ || ImGui::IsItemActive());
  camera_.steer(context, drag_, takesWheel ? ImGui::GetIO().MouseWheel : 0);
}

void SceneEditor::obeyRequests(DebugContext& context) {
  const SceneView::Requests requests = std::exchange(context.view.requests, {});
  if (requests.freeCamera) camera_.setFree(true, context);
  if (requests.framing) camera_.frame(context, boundsOfSelection(context.selection));
}

void SceneEditor::draw(DebugContext& context, bool editable) {
  outline_.draw(context);
  if (editable) {
    markers_.draw(context);
    const bool onHandle = handles_.update(context, hovered_ && drag_ == FlyCamera::Drag::None, pressed_, held_);
    if (pressed_ && !onHandle) {
      const Ref<Spatial> object = objectUnderMouse(context);
      ImGui::GetIO().KeyCtrl ? context.selection.toggle(object) : context.selection.select(object);
    }
  } else {
    handles_.letGo();
  }
  createMenu_.draw(context);
}

Ref<Spatial> SceneEditor::objectUnderMouse(DebugContext& context) const {
  const Vec2 mouse = ui::fromIm(ImGui::GetMousePos());
  if (!context.view.contains(mouse)) return nullptr;
  if (const Ref<Spatial> marked = markers_.at(mouse)) return marked;
  const std::optional<Pick> pick = pickMesh(context.world, context.view, context.view.screenToRay(mouse));
  return pick ? pick->object : nullptr;
}

void SceneEditor::leaveWorld() {
  handles_.letGo();
  markers_ = {};
  outline_ = {};
}

}  // namespace tercet::detail
