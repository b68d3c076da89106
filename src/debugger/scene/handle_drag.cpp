#include "debugger/scene/handle_drag.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

constexpr float kDeadZone = 2, kPointsToDouble = 100, kPointsPerRadian = 80;
constexpr float kLeastFactor = 0.01f;

float snapped(float value, float step) { return step > 0 ? std::round(value / step) * step : value; }

}  // namespace

HandleDrag::HandleDrag(DebugContext& context, HandleMode mode, Grip grip, const HandlePose& pose, Vec2 mouse)
    : mode_(mode), grip_(grip), pose_(pose), firstMouse_(mouse), gesture_(context.editor.newGesture()) {
  for (const Ref<Spatial>& object : context.selection.tops())
    held_.push_back({object, object->transform(), object->worldPosition()});

  const Vec3 sight = context.view.screenToRay(mouse).direction, axis = pose.axis(grip.axis);
  Vec3 normal = axis;
  if (grip.kind == Grip::Kind::Center) {
    normal = context.view.eye().rotation * -kForward;
  } else if (grip.kind == Grip::Kind::Axis && mode != HandleMode::Turn) {
    normal = glm::normalize(sight - axis * glm::dot(sight, axis));
  }
  plane_ = {normal, -glm::dot(normal, pose.origin)};
  edgeOn_ = std::abs(glm::dot(sight, normal)) < 0.2f;
  firstPoint_ = pointUnder(context.view, mouse).value_or(pose.origin);
}

std::optional<Vec3> HandleDrag::pointUnder(const SceneView& view, Vec2 mouse) const {
  const Ray ray = view.screenToRay(mouse);
  const std::optional<float> distance = ray.distanceTo(plane_);
  if (!distance || !(*distance < view.eye().lens.farDistance)) return std::nullopt;
  return ray.at(*distance);
}

void HandleDrag::follow(DebugContext& context, const HandleSettings& settings, bool snaps, Vec2 mouse) {
  begun_ |= glm::distance(mouse, firstMouse_) > ui::px(kDeadZone);
  if (!begun_) return;
  switch (mode_) {
    case HandleMode::Move: move(context.view, mouse, snaps ? settings.moveStep : 0); break;
    case HandleMode::Turn: turn(context.view, mouse, snaps ? radians(settings.turnStep) : 0); break;
    case HandleMode::Scale: scale(context.view, mouse, snaps ? settings.scaleStep : 0); break;
  }
  for (const Held& held : held_) {
    if (!held.object) continue;
    const Transform now = held.object->transform(), wanted = poseOf(held);
    const Vec4 turning(now.rotation.x - wanted.rotation.x, now.rotation.y - wanted.rotation.y,
                       now.rotation.z - wanted.rotation.z, now.rotation.w - wanted.rotation.w);
    if (now.position == wanted.position && now.scale == wanted.scale && glm::length(turning) < 1e-6f) continue;
    edited_ |= context.submit(edit::SetPose{idOf(held.object), wanted}, gesture_).has_value();
  }
}

void HandleDrag::cancel(DebugContext& context) {
  if (edited_) context.submit(edit::Cancel{}, gesture_);
}

void HandleDrag::move(const SceneView& view, Vec2 mouse, float step) {
  const std::optional<Vec3> point = pointUnder(view, mouse);
  if (!point) return;
  Vec3 along = glm::conjugate(pose_.rotation) * (*point - firstPoint_);
  for (int axis = 0; axis < 3; ++axis) {
    const bool moves = grip_.kind == Grip::Kind::Center || (axis == grip_.axis) == (grip_.kind == Grip::Kind::Axis);
    along[axis] = moves ? snapped(along[axis], step) : 0;
  }
  offset_ = pose_.rotation * along;
  amount_ = grip_.kind == Grip::Kind::Axis ? fmt::format("{:+.2f} m", along[grip_.axis])
                                           : fmt::format("{:+.2f}  {:+.2f}  {:+.2f} m", along.x, along.y, along.z);
}

void HandleDrag::turn(const SceneView& view, Vec2 mouse, float step) {
  const Vec3 axis = plane_.normal;
  float angle = 0;
  if (edgeOn_) {
    // The near side of the ring follows the mouse.
    const Vec3 sweep = glm::conjugate(view.eye().rotation) * glm::cross(axis, -view.screenToRay(firstMouse_).direction);
    angle = glm::dot(mouse - firstMouse_, Vec2(sweep.x, -sweep.y)) / ui::px(kPointsPerRadian);
  } else if (const std::optional<Vec3> point = pointUnder(view, mouse)) {
    const Vec3 from = firstPoint_ - pose_.origin, to = *point - pose_.origin;
    angle = std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to));
  } else {
    return;
  }
  angle = snapped(angle, step);
  turned_ = axisAngle(axis, angle);
  amount_ = fmt::format("{:+.1f}\u00b0", glm::degrees(angle));
}

void HandleDrag::scale(const SceneView& view, Vec2 mouse, float step) {
  float factor = 1;
  if (grip_.kind == Grip::Kind::Center) {
    factor = std::exp2(std::clamp(glm::dot(mouse - firstMouse_, Vec2(1, -1)) / ui::px(kPointsToDouble), -20.0f, 20.0f));
  } else if (const std::optional<Vec3> point = pointUnder(view, mouse)) {
    factor += glm::dot(*point - firstPoint_, pose_.axis(grip_.axis)) / pose_.reach;
  } else {
    return;
  }
  factor = std::max(1 + snapped(factor - 1, step), kLeastFactor);
  factor_ = Vec3(grip_.kind == Grip::Kind::Center ? factor : 1);
  factor_[grip_.axis] = factor;
  amount_ = fmt::format("\u00d7 {:.2f}", factor);
}

// What the drag does not change stays exactly as it was. Several objects turn around the handles, and scale in place.
Transform HandleDrag::poseOf(const Held& held) const {
  const Ref<Node> parent = held.object->parent();
  const Mat3 toWorld(parent->worldMatrix());
  const Vec3 arm = held.worldPosition - pose_.origin;
  const Vec3 shift = mode_ == HandleMode::Turn ? turned_ * arm - arm : offset_;
  Transform pose = held.local;
  if (shift != Vec3(0) && glm::determinant(toWorld) != 0) pose.position += glm::inverse(toWorld) * shift;
  if (turned_ != kNoRotation) {
    // Below a mirror, the same turn goes the other way round.
    const Vec3 axis = glm::transpose(toWorld) * glm::axis(turned_) * (glm::determinant(toWorld) < 0 ? -1.0f : 1.0f);
    if (axis != Vec3(0)) pose.rotation = glm::normalize(axisAngle(axis, glm::angle(turned_)) * pose.rotation);
  }
  pose.scale *= factor_;
  return pose;
}

}  // namespace tercet::detail
