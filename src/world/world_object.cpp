#include <tercet/world/world_object.h>

#include "world/physics/parent_frame.h"
#include "world/world_state.h"

namespace tercet {
namespace {

using detail::Motion;

detail::Bodies& bodiesOf(const Spatial& object) { return detail::WorldState::of(object.world()).bodies; }
detail::RigidBodies& rigidBodiesOf(const Spatial& object) { return detail::WorldState::of(object.world()).rigidBodies; }

void set(const Spatial& object, Vec3 Motion::*part, Vec3 value) {
  const std::uint32_t slot = detail::SceneGraph::slotOf(object);
  Motion motion = bodiesOf(object).motion(slot);
  motion.*part = value;
  bodiesOf(object).setMotion(slot, motion);
  rigidBodiesOf(object).noteChange(slot);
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

Body WorldObject::body() const { return rigidBodiesOf(*this).body(slot_); }
void WorldObject::setBody(const Body& body) { rigidBodiesOf(*this).setBody(slot_, body); }

void WorldObject::setMass(float kilograms) {
  Body changed = body();
  changed.mass = kilograms;
  setBody(changed);
}

BodyType WorldObject::bodyType() const { return rigidBodiesOf(*this).typeOf(slot_); }

void WorldObject::addForce(Vec3 newtons) { rigidBodiesOf(*this).addForce(slot_, newtons, {}, Vec3(0)); }
void WorldObject::addForce(Vec3 newtons, Vec3 point) { rigidBodiesOf(*this).addForce(slot_, newtons, point, Vec3(0)); }
void WorldObject::addTorque(Vec3 newtonMetres) { rigidBodiesOf(*this).addForce(slot_, Vec3(0), {}, newtonMetres); }
void WorldObject::addImpulse(Vec3 newtonSeconds) { rigidBodiesOf(*this).addImpulse(slot_, newtonSeconds, {}); }
void WorldObject::addImpulse(Vec3 newtonSeconds, Vec3 point) {
  rigidBodiesOf(*this).addImpulse(slot_, newtonSeconds, point);
}

bool WorldObject::bodyAsleep() const { return rigidBodiesOf(*this).asleep(slot_); }
void WorldObject::wakeBody() { rigidBodiesOf(*this).wake(slot_); }

void WorldObject::onSpaceChanged(const Mat3& change) {
  if (!bodiesOf(*this).has(slot_)) return;
  const Motion old = bodiesOf(*this).motion(slot_);
  const Quat turn = detail::turnOf(change);
  bodiesOf(*this).setMotion(slot_, {change * old.velocity, change * old.acceleration, turn * old.angularVelocity});
  rigidBodiesOf(*this).noteChange(slot_);
}

}  // namespace tercet
