#include "debugger/scene/handles.h"

#include <algorithm>
#include <cmath>

#include "debugger/shell/ui_context.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

constexpr float kArrowPoints = 84, kGripPoints = 7;
constexpr int kRingSegments = 64;
constexpr ImU32 kHotGrip = ui::rgb(0xffe066);
constexpr const char* kGripNames[3][3] = {
    {"handle x", "handle y", "handle z"}, {"handle yz", "handle zx", "handle xy"}, {"handle center"}};

// Goes through every grip of one mode. It finds the one nearest to the mouse, and draws them all if asked, so that
// what is drawn and what can be grabbed cannot differ.
class GripPass {
 public:
  GripPass(SceneView& view, const HandlePose& pose, Vec2 center)
      : view_(view), pose_(pose), center_(center), sight_(view.screenToRay(center).direction) {}

  std::optional<Grip> nearest(HandleMode mode) {
    visit(mode);
    return nearest_;
  }

  void draw(HandleMode mode, std::optional<Grip> hot) {
    draws_ = true;
    hot_ = hot;
    visit(mode);
  }

 private:
  void visit(HandleMode mode) {
    if (mode == HandleMode::Turn) {
      ring({Grip::Kind::Center}, -sight_, 1.15f);
      for (int axis = 0; axis < 3; ++axis) ring({Grip::Kind::Axis, axis}, pose_.axis(axis), 0.95f);
      return;
    }
    for (int axis = 0; axis < 3 && mode == HandleMode::Move; ++axis) square({Grip::Kind::Plane, axis});
    for (int axis = 0; axis < 3; ++axis) shaft({Grip::Kind::Axis, axis}, mode);
    knob({Grip::Kind::Center}, center_, mode);
  }

  Vec2 placeOf(Vec3 direction) const {
    return view_.worldToScreen(pose_.origin + direction * pose_.reach).value_or(center_);
  }

  ImU32 colorOf(Grip grip) const {
    return grip == hot_ ? kHotGrip : grip.kind == Grip::Kind::Center ? ui::kText : ui::kAxis[grip.axis];
  }

  void name(Grip grip, Vec2 place) const {
    if (draws_) UiContext::current().mark(kGripNames[static_cast<int>(grip.kind)][grip.axis], place);
  }

  void offer(Grip grip, float distance) {
    if (!(distance <= distance_)) return;
    distance_ = distance;
    nearest_ = grip;
  }

  void stroke(Grip grip, Vec2 from, Vec2 to, float width) {
    const Vec2 step = to - from;
    const float share = std::clamp(glm::dot(mouse_ - from, step) / std::max(glm::dot(step, step), 1e-6f), 0.0f, 1.0f);
    offer(grip, glm::distance(mouse_, from + step * share));
    if (draws_) view_.drawList().AddLine(ui::toIm(from), ui::toIm(to), colorOf(grip), ui::px(width));
  }

  void shaft(Grip grip, HandleMode mode) {
    const Vec2 tip = placeOf(pose_.axis(grip.axis));
    if (glm::distance(tip, center_) < ui::px(16)) return;  // it points at the eye
    const Vec2 along = glm::normalize(tip - center_) * ui::px(1), across(along.y, -along.x);
    const Vec2 root = center_ + along * 9.0f;
    // A dark edge keeps it visible against a scene of its own colour.
    if (draws_) view_.drawList().AddLine(ui::toIm(root), ui::toIm(tip), ui::withAlpha(ui::kShade, 110), ui::px(5));
    stroke(grip, root, tip, 2.5f);
    if (mode == HandleMode::Scale) return knob(grip, tip, mode);
    name(grip, tip);
    offer(grip, glm::distance(mouse_, tip + along * 6.0f) - ui::px(3));
    if (draws_) {
      view_.drawList().AddTriangleFilled(ui::toIm(tip + along * 14.0f + 0.5f), ui::toIm(tip - across * 6.0f + 0.5f),
                                         ui::toIm(tip + across * 6.0f + 0.5f), colorOf(grip));
    }
  }

  void knob(Grip grip, Vec2 place, HandleMode mode) {
    const float half = ui::px(5.5f);
    name(grip, place);
    offer(grip, glm::distance(mouse_, place) - half);
    if (!draws_) return;
    if (mode == HandleMode::Move) return view_.drawList().AddCircle(ui::toIm(place), half, colorOf(grip), 0, ui::px(2));
    view_.drawList().AddRectFilled(ui::toIm(place - half), ui::toIm(place + half), colorOf(grip), ui::px(2));
  }

  void square(Grip grip) {
    if (std::abs(glm::dot(pose_.axis(grip.axis), sight_)) < 0.2f) return;
    const Vec3 u = pose_.axis(grip.axis + 1), v = pose_.axis(grip.axis + 2);
    constexpr float kInner = 0.28f, kOuter = 0.52f;
    const ImVec2 corners[] = {ui::toIm(placeOf((u + v) * kInner)), ui::toIm(placeOf(u * kOuter + v * kInner)),
                              ui::toIm(placeOf((u + v) * kOuter)), ui::toIm(placeOf(u * kInner + v * kOuter))};
    int leftOf = 0;
    for (int side = 0; side < 4; ++side) {
      const Vec2 edge = ui::fromIm(corners[(side + 1) % 4]) - ui::fromIm(corners[side]);
      const Vec2 toMouse = mouse_ - ui::fromIm(corners[side]);
      leftOf += edge.x * toMouse.y > edge.y * toMouse.x ? 1 : 0;
    }
    if (leftOf % 4 == 0) offer(grip, ui::px(2));
    name(grip, placeOf((u + v) * 0.4f));
    if (!draws_) return;
    view_.drawList().AddConvexPolyFilled(corners, 4, ui::withAlpha(colorOf(grip), 90));
    view_.drawList().AddPolyline(corners, 4, colorOf(grip), ImDrawFlags_Closed, ui::px(1));
  }

  // Only its near half, unless it faces the eye.
  void ring(Grip grip, Vec3 axis, float radius) {
    const Quat facing = lookRotation(axis);
    const auto spoke = [&](int segment) {
      const float angle = 2 * kPi * static_cast<float>(segment) / kRingSegments;
      return facing * Vec3(std::cos(angle), std::sin(angle), 0);
    };
    for (int segment = 0; segment < kRingSegments; ++segment) {
      const float depth = glm::dot(spoke(segment), sight_);
      if (depth > 0.15f) continue;
      const Vec2 from = placeOf(spoke(segment) * radius);
      stroke(grip, from, placeOf(spoke(segment + 1) * radius), grip.kind == Grip::Kind::Center ? 1.5f : 2.5f);
      if (segment % (kRingSegments / 4) == kRingSegments / 8) name(grip, from);
    }
  }

  SceneView& view_;
  const HandlePose& pose_;
  Vec2 center_;
  Vec3 sight_;
  Vec2 mouse_ = ui::fromIm(ImGui::GetIO().MousePos);
  bool draws_ = false;
  std::optional<Grip> hot_, nearest_;
  float distance_ = ui::px(kGripPoints);
};

void drawGuide(SceneView& view, const HandleDrag& drag, Vec2 mouse) {
  const HandlePose& start = drag.pose();
  if (drag.grip().kind == Grip::Kind::Axis) {
    const Vec3 line = start.axis(drag.grip().axis) * (start.reach * 100);
    view.line(start.origin - line, start.origin + line, ui::withAlpha(ui::kAxis[drag.grip().axis], 150));
  }
  view.label(view.screenToRay(mouse + Vec2(0, -ui::px(26))).at(start.reach), drag.amount(), ui::kText);
}

}  // namespace

std::optional<HandlePose> Handles::poseIn(const DebugContext& context) const {
  const Ref<Spatial> object = context.selection.primary();
  if (!object || !object->parent()) return std::nullopt;
  const Vec3 origin = object->worldPosition();
  const bool local = settings.local || settings.mode == HandleMode::Scale;
  return HandlePose{origin, local ? object->worldRotation() : kNoRotation,
                    context.view.metresPerPixel(origin) * ui::px(kArrowPoints)};
}

bool Handles::update(DebugContext& context, bool hovered, bool pressed, bool held) {
  const Vec2 mouse = ui::fromIm(ImGui::GetIO().MousePos);
  const bool wasDragging = drag_.has_value();
  if (drag_ && ImGui::IsKeyPressed(static_cast<int>(Key::Escape), false)) {
    drag_->cancel(context);
    letGo();
  }
  if (!held) letGo();
  if (drag_) {
    drag_->follow(context, settings, settings.snaps != ImGui::GetIO().KeyCtrl, mouse);
    drawGuide(context.view, *drag_, mouse);
  }

  const std::optional<HandlePose> pose = poseIn(context);
  const std::optional<Vec2> center = pose ? context.view.worldToScreen(pose->origin) : std::nullopt;
  if (!center) return wasDragging;
  GripPass grips(context.view, *pose, *center);
  const std::optional<Grip> hot = drag_ ? drag_->grip() : hovered ? grips.nearest(settings.mode) : std::nullopt;
  grips.draw(settings.mode, hot);
  if (hot && pressed) drag_.emplace(context, settings.mode, *hot, *pose, mouse);
  return wasDragging || hot;
}

}  // namespace tercet::detail
