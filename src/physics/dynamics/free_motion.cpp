#include "physics/dynamics/free_motion.h"

#include "physics/dynamics/conversions.h"
#include "physics/dynamics/island_solver.h"

namespace tercet::detail::bullet {
namespace {

// Limits that keep the arithmetic finite.
constexpr float kFastest = 1e5f;      // metres a second
constexpr float kFastestSpin = 1e3f;  // radians a second

Vec3 limited(Vec3 vector, float length) {
  vector = finiteOrZero(vector);
  return squared(vector) > length * length ? glm::normalize(vector) * length : vector;
}

float kept(float damping, float seconds) { return damping == 0 ? 1 : std::pow(1 - damping, seconds); }

}  // namespace

void accelerate(RigidBody& body, Vec3 gravity, float seconds) {
  const Body& settings = body.settings;
  const Vec3 gain = (gravity * settings.gravityScale + body.acceleration + body.force / settings.mass) * seconds;
  const Vec3 before = limited(body.velocity, kFastest);
  body.velocity = limited(before * kept(settings.linearDamping, seconds) + gain, kFastest);
  body.gain = body.velocity - before;
  body.held = !body.joints.empty();

  if (body.torque != Vec3(0)) body.angularVelocity += body.inverseInertia() * body.torque * seconds;
  if (body.angularVelocity == Vec3(0)) return;
  if (!body.evenInertia)
    body.angularVelocity += fromBullet(updateSolid(body).computeGyroscopicImpulseImplicit_Body(seconds));
  body.angularVelocity = limited(body.angularVelocity * kept(settings.angularDamping, seconds), kFastestSpin);
}

// The solver finds the velocity that a body must move at. One that it has left alone moves at the mean of its
// velocities before and after, which is exact for a constant acceleration.
void integrate(RigidBody& body, float seconds) {
  const bool stopped = body.travel < 1;
  const Vec3 velocity = body.held || stopped ? body.velocity : body.velocity - body.gain * 0.5f;
  body.pose.position += velocity * (seconds * body.travel) + body.borne * (1 - body.travel);
  if (stopped && !body.held) body.velocity -= body.gain * (1 - body.travel);
  if (body.angularVelocity == Vec3(0)) return;
  const float angle = glm::length(body.angularVelocity) * seconds * body.travel;
  body.pose.rotation = glm::normalize(axisAngle(body.angularVelocity, angle) * body.pose.rotation);
}

}  // namespace tercet::detail::bullet
