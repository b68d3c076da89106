#include <tercet/entities/camera_rigs.h>
#include <tercet/world/world.h>

#include <algorithm>
#include <cmath>

namespace tercet {
namespace {

// Just short of straight up or down, where the yaw would be lost.
constexpr float kSteepestPitch = 1.55f;

// How long a camera takes to go about two thirds of the way back out once a wall has passed.
constexpr float kEaseOutSeconds = 0.35f;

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
  const Vec3 pivot = at + kUp * aim.y, wanted = anchor_ + turn * offset;
  const float eased = snap ? 1 : 1 - (1 - reach_) * std::exp(-seconds / kEaseOutSeconds);
  const float free = freeShare(pivot, wanted);
  const bool cutsIn = free < reach_ - 0.1f;  // carried on between ticks, that would throw it past the target
  reach_ = std::min(eased, free);
  placed.setWorldPosition(wanted + (pivot - wanted) * (1 - reach_));
  placed.lookAt(at + turn * aim);
  if (snap || cutsIn) placed.teleport(placed.position());
}

float ThirdPersonRig::freeShare(Vec3 from, Vec3 to) const {
  if (walls == 0) return 1;
  const Shape ball = Shape::sphere(std::max(clearance, 0.01f));
  const std::optional<Hit> hit = world().collision().sweep(ball, {from}, to - from, {.mask = walls, .ignore = target});
  // A camera at the very point that it looks at would have no direction.
  return hit ? std::max(hit->distance / glm::distance(from, to), 0.001f) : 1;
}

void CameraRig::reflect(Class<CameraRig>& c) {
  c.name("camera_rig")
      .help("The base of what moves a camera, late in each tick.")
      .property("camera", &CameraRig::camera, {.help = "The one that it moves; with none, the world's."});
}

void FreeFlyRig::reflect(Class<FreeFlyRig>& c) {
  c.name("free_fly_rig")
      .help("Flies a camera by W, A, S, D, Q, E and the mouse.")
      .property("speed", &FreeFlyRig::speed, {.help = "Metres a second.", .min = 0})
      .property("turnPerPixel", &FreeFlyRig::radiansPerPixel, {.help = "How fast the mouse turns it.", .angle = true})
      .property("lookButton", &FreeFlyRig::lookButton, {.state = true});
}

void OrbitRig::reflect(Class<OrbitRig>& c) {
  c.name("orbit_rig")
      .help("Lets the mouse circle a camera round a point.")
      .property("center", &OrbitRig::center, {.help = "What it circles, in the world's space."})
      .property("distance", &OrbitRig::distance, {.help = "Metres from the centre.", .min = 0})
      .property("yaw", &OrbitRig::yaw, {.help = "0 looks along -Z.", .angle = true})
      .property("pitch", &OrbitRig::pitch, {.help = "Below 0 looks down.", .angle = true})
      .property("nearest", &OrbitRig::nearest, {.help = "The least distance.", .min = 0})
      .property("farthest", &OrbitRig::farthest, {.help = "The greatest distance.", .min = 0})
      .property("turnPerPixel", &OrbitRig::radiansPerPixel, {.help = "How fast the mouse turns it.", .angle = true});
}

void ThirdPersonRig::reflect(Class<ThirdPersonRig>& c) {
  c.name("third_person_rig")
      .help("Keeps a camera behind an object, and out of walls.")
      .property("target", &ThirdPersonRig::target, {.help = "What it follows."})
      .property("offset", &ThirdPersonRig::offset, {.help = "Of the camera from the target; +Z is behind it."})
      .property("aim", &ThirdPersonRig::aim, {.help = "What the camera looks at, in the same space."})
      .property("lag", &ThirdPersonRig::lag, {.help = "Seconds to close two thirds of the gap.", .min = 0})
      .property("snapDistance", &ThirdPersonRig::snapDistance,
                {.help = "When the target jumps further than this, the camera jumps too.", .min = 0})
      .property("walls", &ThirdPersonRig::walls, {.help = "The collision layers that the camera stays in front of."})
      .property("clearance", &ThirdPersonRig::clearance, {.help = "Metres that it keeps from them.", .min = 0})
      .property("followed", &ThirdPersonRig::followed_, {.state = true})
      .property("lastTarget", &ThirdPersonRig::lastTarget_, {.state = true})
      .property("anchor", &ThirdPersonRig::anchor_, {.state = true})
      .property("heading", &ThirdPersonRig::heading_, {.state = true})
      .property("reach", &ThirdPersonRig::reach_, {.state = true});
}

}  // namespace tercet
