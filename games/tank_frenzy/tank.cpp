#include "tank.h"

#include <algorithm>

#include "field.h"
#include "shell.h"

using namespace tercet;

namespace frenzy {
namespace {

constexpr float kTopSpeed = 16, kReverseSpeed = 7;  // metres a second
constexpr float kAcceleration = 12;
constexpr float kHullTurnSpeed = 1.2f, kTurretTurnSpeed = 1.5f, kBarrelSpeed = 0.5f;  // radians a second
constexpr float kLowestBarrel = -0.1f, kHighestBarrel = 0.6f;
constexpr float kShellSpeed = 55;
constexpr double kReloadSeconds = 0.5;

}  // namespace

Tank::Tank(Driver driver, float limit) : driver_(std::move(driver)), limit_(limit) {
  attach(world().spawnModel("tank.glb"));
  // A model that is missing shows as a placeholder, which has no parts.
  const auto part = [this](std::string_view path, Ref<Node> parent) {
    Ref<WorldObject> found = find<WorldObject>(path);
    if (!found) parent->attach(found = world().spawn());
    return found;
  };
  turret_ = part("hull/turret", this);
  barrel_ = part("turret/barrel", turret_);
  muzzle_ = part("barrel/muzzle", barrel_);
}

void Tank::update(float seconds) {
  const Controls controls = driver_(*this);
  drive(controls, seconds);
  aim(controls, seconds);
  if (controls.fire && world().time() >= loadedAt_) fire();
}

void Tank::drive(const Controls& controls, float seconds) {
  const float wanted = controls.throttle * (controls.throttle > 0 ? kTopSpeed : kReverseSpeed);
  speed_ += std::clamp(wanted - speed_, -kAcceleration * seconds, kAcceleration * seconds);

  Vec3 velocity = forward() * speed_;
  for (const int axis : {0, 2}) {
    if (std::abs(position()[axis]) > limit_ && position()[axis] * velocity[axis] > 0) velocity[axis] = 0;
  }
  setVelocity(deflected(velocity, seconds));
  setAngularVelocity(kUp * (controls.steer * kHullTurnSpeed));
}

// What is left of `velocity` after scraping along any prop in the way. The bumper is round, so turning never jams it.
Vec3 Tank::deflected(Vec3 velocity, float seconds) const {
  const Shape bumper = Shape::capsule(2.1f, 8);
  for (int props = 0; props < 3; ++props) {
    const std::optional<Hit> hit =
        world().collision().sweep(bumper, {position()}, velocity * seconds, {.mask = kPropLayer});
    if (!hit) return velocity;
    const Vec3 away = hit->normal * Vec3(1, 0, 1);
    if (away == Vec3(0)) break;
    velocity -= away * (glm::dot(velocity, away) / glm::dot(away, away));
  }
  return Vec3(0);
}

void Tank::aim(const Controls& controls, float seconds) {
  turret_->setAngularVelocity(kUp * (controls.turret * kTurretTurnSpeed));
  elevation_ = std::clamp(elevation_ + controls.barrel * kBarrelSpeed * seconds, kLowestBarrel, kHighestBarrel);
  barrel_->setRotation(axisAngle(kRight, elevation_));
}

void Tank::fire() {
  loadedAt_ = world().time() + kReloadSeconds;
  world().spawn<Shell>("shell", muzzle_->worldPosition(), velocity() + muzzle_->forward() * kShellSpeed);
}

}  // namespace frenzy
