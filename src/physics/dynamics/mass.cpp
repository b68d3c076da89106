#include "physics/dynamics/mass.h"

#include <algorithm>

#include "physics/dynamics/conversions.h"

namespace tercet::detail::bullet {
namespace {

// Bullet's solver takes what is heavier for something that cannot move, and lets it through the floor. Kilograms.
constexpr float kHeaviest = 5e6f;
constexpr float kLightest = 1e-9f;

// That of a ball one metre across, for a mass of 1.
constexpr float kShapelessInertia = 0.1f;

// Turned about its length, a needle with its true inertia would spin faster than a step can follow.
constexpr float kLeastInertiaShare = 0.002f;

float volumeOf(const BodyShape& part) { return std::max(part.convex.bulk().volume, 1e-12f); }

// For a mass of 1.
Mat3 inertiaOf(const RigidBody& body, const Slab<BodyShape>& shapes, float volume) {
  Mat3 inertia(body.parts.empty() ? kShapelessInertia : 0);
  for (const std::uint32_t place : body.parts) {
    const BodyShape& part = shapes[place];
    const Mat3 axes = glm::mat3_cast(part.offset.rotation);
    const Vec3 arm = part.offset.position - body.centerOfMass;
    inertia +=
        (axes * part.convex.bulk().inertia * glm::transpose(axes) + Mat3(squared(arm)) - glm::outerProduct(arm, arm)) *
        (volumeOf(part) / volume);
  }
  return inertia;
}

void setInertia(RigidBody& body, const Mat3& m) {
  btMatrix3x3 tensor(m[0][0], m[1][0], m[2][0], m[0][1], m[1][1], m[2][1], m[0][2], m[1][2], m[2][2]), axes;
  tensor.diagonalize(axes, 1e-5f, 20);
  body.principalAxes = fromBullet(axes);
  Vec3 moments(tensor[0][0], tensor[1][1], tensor[2][2]);
  const float most = std::max({moments.x, moments.y, moments.z, kThinnest * kThinnest});
  moments = glm::max(moments, most * kLeastInertiaShare);
  body.evenInertia = body.settings.upright || std::min({moments.x, moments.y, moments.z}) > 0.999f * most;

  const float mass = std::clamp(body.settings.mass, kLightest, kHeaviest);
  body.solid->setMassProps(mass, toBullet(body.settings.upright ? Vec3(0) : moments * mass));
  body.solid->setFlags(0);  // the gyroscopic torque is applied with the other forces, once in a substep
}

}  // namespace

void weigh(RigidBody& body, const Slab<BodyShape>& shapes) {
  float volume = 0;
  for (const std::uint32_t part : body.parts) volume += volumeOf(shapes[part]);
  body.centerOfMass = Vec3(0);
  for (const std::uint32_t part : body.parts) {
    body.centerOfMass += shapes[part].offset.position * (volumeOf(shapes[part]) / volume);
  }
  setInertia(body, inertiaOf(body, shapes, volume));

  body.innerRadius = std::numeric_limits<float>::max();
  body.outerRadius = body.parts.empty() ? 0.5f : 0;
  for (const std::uint32_t place : body.parts) {
    const BodyShape& part = shapes[place];
    body.innerRadius = std::min(body.innerRadius, part.convex.innerRadius);
    body.outerRadius =
        std::max(body.outerRadius, glm::distance(part.offset.position, body.centerOfMass) + part.convex.outerRadius);
  }
}

Mat3 RigidBody::inverseInertia() const {
  const Mat3 axes = glm::mat3_cast(pose.rotation * principalAxes);
  const Vec3 inverse = fromBullet(solid->getInvInertiaDiagLocal());
  return Mat3(axes[0] * inverse.x, axes[1] * inverse.y, axes[2] * inverse.z) * glm::transpose(axes);
}

}  // namespace tercet::detail::bullet
