#include "robot.h"

#include <algorithm>

#include "commander.h"
#include "pickup.h"

namespace frenzy {

void Robot::onSpawn() {
  untilLook_ = world().random().unit();
  side_ = world().random().chance(0.5f) ? 1 : -1;
}

void Robot::drive(float seconds) {
  const Ref<Tank> tank = parent().as<Tank>();
  if (!tank || !tank->alive()) return destroy();
  tank->operate(decide(*tank, seconds), seconds);
}

Controls Robot::decide(Tank& tank, float seconds) {
  untilLook_ -= seconds;
  if (untilLook_ <= 0) lookAround(tank);
  if (target_ && !target_->alive()) target_ = {};

  Controls controls{.aimAt = tank.gunPosition() + tank.forward() * range};
  if (const Vec3 way = wayToGo(tank); way != Vec3(0)) {
    const float turn = turnBetween(bearingOf(tank.forward()), steerRound(tank, way));
    const float fullTurn = std::max(tank.turnSpeed * seconds, 0.2f);
    if (std::abs(turn) > seconds / 2) controls.steer = std::clamp(turn / fullTurn, -1.0f, 1.0f);  // else near enough
    controls.throttle = std::max(std::cos(turn), 0.0f);
  }
  if (target_) {
    const float flight = glm::distance(tank.position(), target_->position()) / tank.shellSpeed;
    controls.aimAt = target_->position() + kUp * 1.4f + level(target_->travel()) * (lead * flight + seconds);
    const float error = turnBetween(tank.gunBearing(), bearingOf(controls.aimAt - tank.position()));
    controls.fire = clearShot_ && std::abs(error) < 0.04f + seconds / 3;
  }
  return controls;
}

// The costly questions are asked only now and then.
void Robot::lookAround(Tank& tank) {
  untilLook_ = glance;
  Collision& collision = world().collision();
  const Vec3 eye = tank.gunPosition();
  const std::optional<Hit> foe = collision.nearest(eye, sight, {.mask = tank.foes()});
  target_ = foe ? foe->object.as<Tank>() : Ref<Tank>();
  clearShot_ = target_ && foe->distance < range &&
               !collision.raycast({eye, target_->gunPosition() - eye}, foe->distance, {.mask = kSolid});
  if (world().random().chance(0.02f)) side_ = -side_;  // so that it is never caught in a loop for good

  constexpr float kInSight = 320;  // metres, at which a step is a few pixels in the haze
  const auto sees = [&](Ref<Commander> player) { return glm::distance(player->position(), eye) < kInSight; };
  tank.watched = std::ranges::any_of(world().findAll<Commander>(), sees);

  prize_ = {};
  if (!greedy) return;
  float nearest = tank.health() < tank.maxHealth / 2 ? 90 : 30;
  for (const Ref<Pickup>& pickup : world().findAll<Pickup>()) {
    const Vec3 way = pickup->position() - eye;
    if (std::abs(way.y) > 4 || glm::length(way) > nearest) continue;
    if (collision.raycast({eye, way}, glm::length(way), {.mask = kSolid})) continue;
    nearest = glm::length(way);
    prize_ = pickup;
  }
}

// To a pickup; or to its target, until it is near and has a shot, and then round it. Zero is to stand still.
Vec3 Robot::wayToGo(const Tank& tank) const {
  if (prize_) return level(prize_->position() - tank.position());
  if (!target_) return level(-tank.position());  // the middle of the map is where the fight will be
  const Vec3 way = level(target_->position() - tank.position());
  const float nearness = 0.6f * range / std::max(glm::length(way), 1.0f);
  if (halts) return clearShot_ && nearness > 0.8f ? Vec3(0) : way;
  return clearShot_ ? axisAngle(kUp, side_ * std::min(nearness * nearness, 1.4f) * kPi / 2) * way : way;
}

// Gives the first bearing that is free, feeling round to one side. Keeping to that side takes it along a wall and past
// its end. Traps and lifts are triggers, and are avoided like walls.
float Robot::steerRound(Tank& tank, Vec3 way) {
  const Shape feeler = Shape::sphere(1.9f);
  const QueryFilter filter{.mask = kSolid | kTanks | kBarrels, .triggers = true, .ignore = &tank};
  const Vec3 top = tank.up(), from = tank.position() + kUp * 2.3f;
  const float reach = std::min(glm::length(way), 8.0f);

  float bearing = bearingOf(way);
  for (int tries = 0; tries < 10; ++tries, bearing += side_ * 0.4f) {
    const Vec3 flat = directionOf(bearing), ahead = flat - top * glm::dot(flat, top);
    const std::optional<Hit> hit = world().collision().sweep(feeler, {from}, ahead * reach, filter);
    if (!hit || (hit->normal.y > 0.85f && !hit->object->collider().trigger)) {
      blocked_ = tries > 0;
      return bearing;
    }
    // As it first meets something, it takes the side that it would glance off to.
    if (!std::exchange(blocked_, true)) side_ = glm::cross(flat, hit->normal).y > 0 ? 1 : -1;
  }
  return bearing;
}

void Robot::reflect(Class<Robot>& c) {
  c.property("glance", &Robot::glance, {.min = 0})
      .property("sight", &Robot::sight, {.min = 0})
      .property("range", &Robot::range, {.min = 1})
      .property("lead", &Robot::lead, {.min = 0, .max = 1})
      .property("greedy", &Robot::greedy)
      .property("halts", &Robot::halts)
      .property("untilLook", &Robot::untilLook_, kState)
      .property("target", &Robot::target_, kState)
      .property("prize", &Robot::prize_, kState)
      .property("clearShot", &Robot::clearShot_, kState)
      .property("blocked", &Robot::blocked_, kState)
      .property("side", &Robot::side_, kState);
}

}  // namespace frenzy
