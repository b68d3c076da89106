#include "drivers.h"

#include <algorithm>
#include <cmath>

using namespace tercet;

namespace frenzy {

Controls Player::operator()(const Tank& tank) {
  constexpr float kPixelsPerTick = 8, kMostPixelsOwed = 600;
  const Input& input = tank.world().input();
  const bool captured = tank.world().window().captureMouse;
  owed_ = captured ? glm::clamp(owed_ - input.mouseDelta(), -kMostPixelsOwed, kMostPixelsOwed) : Vec2(0);
  const Vec2 mouse = glm::clamp(owed_ / kPixelsPerTick, -1.0f, 1.0f);
  owed_ -= mouse * kPixelsPerTick;
  return {.throttle = input.axis(Key::S, Key::W),
          .steer = input.axis(Key::D, Key::A),
          .turret = std::clamp(input.axis(Key::Right, Key::Left) + mouse.x, -1.0f, 1.0f),
          .barrel = std::clamp(input.axis(Key::Down, Key::Up) + mouse.y, -1.0f, 1.0f),
          .fire = input.down(Key::Space) || (captured && input.down(Key::MouseLeft))};
}

Controls computerControls(const Tank& tank) {
  const double time = tank.world().time();
  // Keep to the lane, which runs along Z, and turn back well before the edge of the field.
  const float heading = tank.forward().z < 0 ? -1.0f : 1.0f;
  const float goalZ = tank.position().z * heading > 300 ? 0 : tank.position().z + 30 * heading;
  const Vec3 toGoal = glm::normalize(Vec3(0, 0, goalZ) - tank.position());
  return {
      .throttle = 0.8f,
      .steer = glm::dot(toGoal, tank.forward()) < 0 ? 1 : std::clamp(-3 * glm::dot(toGoal, tank.right()), -1.0f, 1.0f),
      .turret = static_cast<float>(0.25 * std::cos(0.6 * time)),
      .fire = true};
}

}  // namespace frenzy
