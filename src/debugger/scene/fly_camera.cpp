#include "debugger/scene/fly_camera.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

constexpr float kTurnPerPoint = 0.005f, kSteepestPitch = 1.56f;  // radians
constexpr float kNearestPivot = 0.5f, kLeastSight = 2000;        // metres
constexpr float kStepPerNotch = 0.15f, kHurry = 4;

Vec3 flightKeys() {
  const auto axis = [](Key negative, Key positive) {
    return (ImGui::IsKeyDown(static_cast<int>(positive)) ? 1.0f : 0.0f) -
           (ImGui::IsKeyDown(static_cast<int>(negative)) ? 1.0f : 0.0f);
  };
  return {axis(Key::A, Key::D), axis(Key::Q, Key::E), axis(Key::W, Key::S)};
}

}  // namespace

FreeCamera gameEye(World& world) {
  const Ref<Camera> camera = world.camera();
  return {camera->worldPosition(), camera->worldRotation(), camera->lens()};
}

void FlyCamera::setFree(bool isFree, DebugContext& context) {
  if (std::exchange(free_, isFree) || !isFree) return;
  eye_ = gameEye(context.world);
  if (eye_.lens.orthographic) eye_.lens = {};
  eye_.lens.farDistance = std::max(eye_.lens.farDistance, kLeastSight);

  // The right-hand side gives the heading even when looking straight down.
  const Vec3 forward = eye_.rotation * kForward, side = eye_.rotation * kRight;
  pitch_ = std::asin(std::clamp(forward.y, -1.0f, 1.0f));
  yaw_ = std::abs(forward.y) < 0.999f ? std::atan2(-forward.x, -forward.z) : std::atan2(-side.z, side.x);
  turn(Vec2(0));
  if (const Ref<Spatial> object = context.selection.primary())
    distance_ = std::max(kNearestPivot, glm::distance(object->worldPosition(), eye_.position));
}

void FlyCamera::steer(DebugContext& context, Drag drag, float wheel) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 moved = drag == Drag::None ? Vec2(0) : ui::fromIm(io.MouseDelta);
  const Vec3 keys = drag == Drag::Look ? flightKeys() : Vec3(0);
  if (moved == Vec2(0) && keys == Vec3(0) && wheel == 0) return;
  setFree(true, context);
  wheel = std::clamp(wheel, -20.0f, 20.0f);

  if (drag == Drag::Look) {
    turn(moved);
    speed_ = std::clamp(speed_ * std::pow(1.25f, wheel), 0.1f, 2000.0f);
    if (wheel != 0) context.status.say(fmt::format("Flying at {:.1f} m/s", speed_));
    const Vec3 direction = eye_.rotation * Vec3(keys.x, 0, keys.z) + kUp * keys.y;
    eye_.position += direction * (speed_ * (io.KeyShift ? kHurry : 1) * io.DeltaTime);
    return;
  }
  Vec3 center = pivot();
  if (drag == Drag::Orbit) turn(moved);
  if (drag == Drag::Slide) center += eye_.rotation * Vec3(-moved.x, moved.y, 0) * context.view.metresPerPixel(center);

  // Once it has reached the pivot, it pushes that along.
  const float wanted = distance_ * std::pow(1 - kStepPerNotch, wheel);
  distance_ = std::clamp(wanted, kNearestPivot, 1e6f);
  eye_.position = center - eye_.rotation * kForward * std::min(wanted, distance_);
}

void FlyCamera::frame(DebugContext& context, const Aabb& bounds) {
  const float radius = std::max(glm::length(bounds.size()) / 2, 0.5f);
  if (bounds.empty() || !std::isfinite(radius)) return;
  setFree(true, context);
  const Vec2 size = context.view.size();
  const float halfAngle = std::atan(std::tan(eye_.lens.zoom / 2) * std::min(size.x / size.y, 1.0f));
  distance_ = 1.5f * radius / std::sin(halfAngle) + eye_.lens.nearDistance;
  eye_.position = bounds.center() - eye_.rotation * kForward * distance_;
  eye_.lens.farDistance = std::max(eye_.lens.farDistance, 2 * (distance_ + radius));
}

void FlyCamera::turn(Vec2 pixels) {
  const Vec2 angles = pixels * (kTurnPerPoint / ui::px(1));
  yaw_ -= angles.x;
  pitch_ = std::clamp(pitch_ - angles.y, -kSteepestPitch, kSteepestPitch);
  eye_.rotation = yawPitchRoll(yaw_, pitch_);
}

}  // namespace tercet::detail
