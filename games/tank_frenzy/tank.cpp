#include "tank.h"

#include <algorithm>

#include "shell.h"
#include "show.h"

namespace frenzy {
namespace {

constexpr float kAcceleration = 16;  // metres a second squared
constexpr float kHighestStep = 1.2f;
constexpr float kTrackOffset = 1.28f;
constexpr Vec3 kHinge{0, 0.42f, -0.95f};  // of the barrel, in the turret

// The angular velocity that turns `from` into `to` in `seconds`, for turns of up to half a radian or so.
Vec3 spinBetween(Quat from, Quat to, float seconds) {
  const Quat turn = to * glm::conjugate(from);
  return Vec3(turn.x, turn.y, turn.z) * ((turn.w < 0 ? -2.0f : 2.0f) / seconds);
}

// What has no velocity at all costs the engine nothing, so rounding must not leave a trace of one.
Vec3 settled(Vec3 velocity) { return glm::dot(velocity, velocity) < 1e-4f ? Vec3(0) : velocity; }

}  // namespace

void Tank::onSpawn() {
  foes_ = kTanks & ~collider().layers;
  if (smoke) smoke->stop();
  for (const Ref<WorldObject>& track : {leftTrack, rightTrack}) {
    if (track) track->animator().play("Roll", {.speed = 0});
  }
}

void Tank::operate(const Controls& controls, float seconds) {
  if (!alive()) return;
  if (position().y < kAbyss) return Unit::damage(maxHealth, {});
  for (float* left : {&reloading, &rapidFire, &shield}) *left = std::max(*left - seconds, 0.0f);
  if (controls.fire && reloading == 0) fire();
  const Vec3 toTarget = controls.aimAt - gunPosition();
  const Quat hull = drive(controls, seconds);
  aim(toTarget, hull, seconds);
  animate(controls);
}

// It has no mass, so it pushes crates and is never pushed. Returns the rotation that it is about to have.
Quat Tank::drive(const Controls& controls, float seconds) {
  const float wanted = controls.throttle * topSpeed * (controls.throttle < 0 ? 0.7f : 1);
  speed_ += std::clamp(wanted - speed_, -kAcceleration * seconds, kAcceleration * seconds);
  const Vec3 heading = directionOf(bearingOf(forward()) + controls.steer * turnSpeed * seconds);
  Vec3 next = clearOfObstacles(position() + heading * (speed_ * seconds));

  // It keeps to the ground, be that a hill or a lift, and falls where there is none.
  const float drop = (std::max(-travel_.y, 0.0f) + 2 * kGravity * seconds) * seconds;
  const auto ground =
      world().collision().raycast({next + kUp * kHighestStep, -kUp}, kHighestStep + drop + 0.2f, {.mask = kSolid});
  next.y = ground ? ground->point.y : next.y - drop;
  const Vec3 slope = ground && ground->normal.y > 0.7f ? ground->normal : kUp;
  const Vec3 top = glm::normalize(glm::mix(up(), slope, std::min(8 * seconds, 1.0f)));
  const Quat hull = lookRotation(heading - kUp * (glm::dot(heading, top) / top.y), top);

  travel_ = settled((next - position()) / seconds);
  const Vec3 spin = settled(spinBetween(rotation(), hull, seconds));
  setVelocity(watched ? travel_ : Vec3(0));
  setAngularVelocity(watched ? spin : Vec3(0));
  if (!watched && (travel_ != Vec3(0) || spin != Vec3(0))) setPose(next, hull);
  return hull;
}

// The bumper is round, so a tank slides along walls and can always turn. It rides clear of all but steep ground.
Vec3 Tank::clearOfObstacles(Vec3 place) {
  const QueryFilter filter{.mask = kSolid | kTanks, .ignore = this};
  for (const Hit& hit : world().collision().penetrations(Shape::sphere(2.2f), {place + kUp * 2.6f}, filter)) {
    const Vec3 away = level(hit.normal);
    place += away * (std::min(hit.distance, 1.0f) / std::max(glm::dot(away, away), 0.3f));
  }
  return place;
}

void Tank::aim(Vec3 way, Quat hull, float seconds) {
  const float turn = turnBetween(bearingOf(turret->rotation() * kForward), bearingOf(glm::conjugate(hull) * way));
  const Vec3 spin = settled(kUp * std::clamp(turn / seconds, -turretSpeed, turretSpeed));
  turret->setAngularVelocity(watched ? spin : Vec3(0));
  if (!watched && spin != Vec3(0)) turret->rotate(kUp, spin.y * seconds);

  const float range = glm::length(level(way)), flight = range / shellSpeed;
  const float wanted = std::clamp(std::atan2(way.y + kGravity * flight * flight / 2, range), -0.4f, 0.6f);
  elevation_ += std::clamp(wanted - elevation_, -turretSpeed * seconds, turretSpeed * seconds);
}

void Tank::fire() {
  reloading = rapidFire > 0 ? reloadTime / 3 : reloadTime;
  const float bearing = gunBearing() + world().random().between(-spread, spread);
  const Vec3 direction = yawPitchRoll(bearing, elevation_) * kForward;
  world().spawn<Shell>()->launch(*this, direction);
  showShot(world(), gunPosition() + direction * kGunLength, direction);
  if (barrel)
    world().tween(barrel, "position", kHinge, 0.4f, {.ease = Ease::OutQuad, .from = kHinge - kForward * 0.5f});
  onFired.fire(this);
}

void Tank::animate(const Controls& controls) {
  if (!barrel) return;
  barrel->setRotation(axisAngle(kRight, elevation_ - std::asin(turret->forward().y)));
  const float turning = controls.steer * turnSpeed * kTrackOffset;
  leftTrack->animator().setSpeed(speed_ - turning);
  rightTrack->animator().setSpeed(speed_ + turning);
  const float effort = std::abs(speed_) + std::abs(turning);
  dust->setRate(effort);
  if (const bool burning = health() < maxHealth / 3; burning != smoke->emitting())
    burning ? smoke->start() : smoke->stop();
  if (engine) engine->setPitch(0.8f + effort / 20);
  if (bubble) bubble->setVisible(shield > 1 || std::fmod(shield, 0.2f) > 0.1f);  // it flickers as it runs out
}

void Tank::damage(float amount, Ref<Spatial> attacker) {
  if (shield == 0) Unit::damage(amount, attacker);
}

// The turret is blown off, and the hull smoulders and sinks out of sight.
void Tank::die(Ref<Spatial>) {
  showExplosion(world(), gunPosition());
  setShape({});
  setVelocity(Vec3(0));
  setAngularVelocity(Vec3(0));
  turret->setAngularVelocity(Vec3(0));
  for (const Ref<Geometry>& part : std::initializer_list<Ref<Geometry>>{this, turret, barrel}) {
    if (part) part->setMaterial(wreckMaterial);
  }
  if (engine) engine->destroy();
  if (bubble) bubble->destroy();
  if (barrel) {
    dust->stop();
    smoke->start();
    leftTrack->animator().stop();
    rightTrack->animator().stop();
  }

  need(world().send(this, "Kill", {}, {.delay = 4}));
  if (!watched) return;
  setAcceleration(kUp * -0.2f);
  turret->setVelocity(world().random().between({-4, 9, -4}, {4, 15, 4}));
  turret->setAngularVelocity(world().random().between(Vec3(-5), Vec3(5)));
  turret->setAcceleration(kUp * -kGravity);
}

void Tank::reflect(Class<Tank>& c) {
  c.property("topSpeed", &Tank::topSpeed, {.min = 0})
      .property("turnSpeed", &Tank::turnSpeed, {.min = 0, .angle = true})
      .property("turretSpeed", &Tank::turretSpeed, {.min = 0, .angle = true})
      .property("reloadTime", &Tank::reloadTime, {.min = 0.01})
      .property("shellSpeed", &Tank::shellSpeed, {.min = 1})
      .property("shellDamage", &Tank::shellDamage, {.min = 0})
      .property("spread", &Tank::spread, {.min = 0, .angle = true})
      .property("shellStride", &Tank::shellStride, {.min = 1, .max = 10})
      .property("bounty", &Tank::bounty)
      .property("shellMesh", &Tank::shellMesh)
      .property("shellMaterial", &Tank::shellMaterial)
      .property("wreckMaterial", &Tank::wreckMaterial)
      .property("turret", &Tank::turret)
      .property("barrel", &Tank::barrel)
      .property("leftTrack", &Tank::leftTrack)
      .property("rightTrack", &Tank::rightTrack)
      .property("bubble", &Tank::bubble)
      .property("dust", &Tank::dust)
      .property("smoke", &Tank::smoke)
      .property("engine", &Tank::engine)
      .property("reloading", &Tank::reloading, kState)
      .property("rapidFire", &Tank::rapidFire, kState)
      .property("shield", &Tank::shield, kState)
      .property("watched", &Tank::watched, kState)
      .property("travel", &Tank::travel_, kState)
      .property("foes", &Tank::foes_, kState)
      .property("speed", &Tank::speed_, kState)
      .property("elevation", &Tank::elevation_, kState)
      .output("OnFired", &Tank::onFired);
}

}  // namespace frenzy
