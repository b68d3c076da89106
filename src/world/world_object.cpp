#include <tercet/world/world_object.h>

#include "world/world_state.h"

namespace tercet {
namespace {

using detail::Motion;

detail::Bodies& bodiesOf(const Spatial& object) { return detail::WorldState::of(object.world()).bodies; }

void set(const Spatial& object, Vec3 Motion::*part, Vec3 value) {
  const std::uint32_t slot = detail::SceneGraph::slotOf(object);
  Motion motion = bodiesOf(object).motion(slot);
  motion.*part = value;
  bodiesOf(object).setMotion(slot, motion);
}

}  // namespace

Vec3 WorldObject::velocity() const { return bodiesOf(*this).motion(slot_).velocity; }
Vec3 WorldObject::acceleration() const { return bodiesOf(*this).motion(slot_).acceleration; }
Vec3 WorldObject::angularVelocity() const { return bodiesOf(*this).motion(slot_).angularVelocity; }

void WorldObject::setVelocity(Vec3 metresPerSecond) { set(*this, &Motion::velocity, metresPerSecond); }
void WorldObject::setAcceleration(Vec3 metresPerSecondSquared) {
  set(*this, &Motion::acceleration, metresPerSecondSquared);
}
void WorldObject::setAngularVelocity(Vec3 radiansPerSecond) { set(*this, &Motion::angularVelocity, radiansPerSecond); }

void WorldObject::onSpaceChanged(const Mat3& change) {
  if (!bodiesOf(*this).has(slot_)) return;
  const Motion old = bodiesOf(*this).motion(slot_);
  const Quat turn = Transform::fromMatrix(Mat4(glm::determinant(change) < 0 ? -change : change)).rotation;
  bodiesOf(*this).setMotion(slot_, {change * old.velocity, change * old.acceleration, turn * old.angularVelocity});
}

}  // namespace tercet
