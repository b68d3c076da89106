#include <tercet/entities/camera_rigs.h>
#include <tercet/world/world.h>

#include <algorithm>
#include <cmath>

namespace tercet {
namespace {

// Just short of straight up or down, where the yaw would be lost.
constexpr float kSteepestPitch = 1.55f;

float yawOf(const Spatial& object) {
  Vec3 ahead = object.forward();
  // Facing straight up or down, the heading is that from which it pitched there.
  if (ahead.x * ahead.x + ahead.z * ahead.z < 1e-6f) ahead = object.up() * -ahead.y;
  return std::atan2(-ahead.x, -ahead.z);
}

}  // namespace

CameraRig::CameraRig() {
  world().everyTick(
      [this](float seconds) {
        if (!awake()) return;
        if (const Ref<Camera> placed = camera == Ref<Camera>() ? world().camera() : camera) place(*placed, seconds);
      },
      {.owner = this, .late = true});
}

void FreeFlyRig::place(Camera& placed, float seconds) {
  const Input& input = world().input();
  if (input.mouseDelta() != Vec2(0) && (input.down(lookButton) || world().window().captureMouse)) {
    const Vec2 turn = input.mouseDelta() * radiansPerPixel;
    const float pitch = std::asin(std::clamp(placed.forward().y, -1.0f, 1.0f)) - turn.y;
    placed.setWorldRotation(yawPitchRoll(yawOf(placed) - turn.x, std::clamp(pitch, -kSteepestPitch, kSteepestPitch)));
  }
  speed *= std::pow(1.2f, input.wheel());
  const Vec3 heading = placed.forward() * input.axis(Key::S, Key::W) + placed.right() * input.axis(Key::A, Key::D) +
                       kUp * input.axis(Key::Q, Key::E);
  if (glm::dot(heading, heading) < 1e-6f) return;
  const float hurry = input.down(Key::LeftShift) || input.down(Key::RightShift) ? 4 : 1;
  placed.setWorldPosition(placed.worldPosition() + glm::normalize(heading) * (speed * hurry * seconds));
}

void OrbitRig::place(Camera& placed, float) {
  const Input& input = world().input();
  const Vec2 drag = input.mouseDelta();
  if (input.down(Key::MouseLeft)) {
    yaw -= drag.x * radiansPerPixel;
    pitch = std::clamp(pitch - drag.y * radiansPerPixel, -kSteepestPitch, kSteepestPitch);
  } else if (input.down(Key::MouseMiddle) || input.down(Key::MouseRight)) {
    const Lens& lens = placed.lens();
    const float viewHeight = lens.orthographic ? lens.zoom : 2 * distance * std::tan(lens.zoom / 2);
    center += (placed.up() * drag.y - placed.right() * drag.x) * (viewHeight / input.pictureSize().y);
  }
  distance = std::max(nearest, std::min(distance * std::pow(0.88f, input.wheel()), farthest));
  const Quat rotation = yawPitchRoll(yaw, pitch);
  placed.setWorldPosition(center - rotation * kForward * distance);
  placed.setWorldRotation(rotation);
}

void ThirdPersonRig::place(Camera& placed, float seconds) {
  if (!target) return;
  const Vec3 at = target->worldPosition();
  const bool snap = std::exchange(followed_, target) != target || glm::distance(at, lastTarget_) > snapDistance;
  lastTarget_ = at;

  const float share = snap || lag <= 0 ? 1 : 1 - std::exp(-seconds / lag);
  anchor_ = at + (anchor_ - at) * (1 - share);
  heading_ = std::remainder(heading_ + std::remainder(yawOf(*target) - heading_, 2 * kPi) * share, 2 * kPi);
  const Quat turn = axisAngle(kUp, heading_);
  placed.setWorldPosition(anchor_ + turn * offset);
  placed.lookAt(at + turn * aim);
  if (snap) placed.teleport(placed.position());
}

}  // namespace tercet
