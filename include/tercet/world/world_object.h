#pragma once

#include <tercet/physics/body.h>
#include <tercet/physics/collider.h>
#include <tercet/scene/geometry.h>
#include <tercet/world/animator.h>

namespace tercet {

class WorldObject;

namespace detail {
struct WorldState;
}

// Where two objects touch, in the world's space, as one of them sees it.
struct Contact {
  Ref<WorldObject> other{};  // it tests false if the contact has ended because that object was destroyed
  Vec3 point{0};
  Vec3 normal{0};     // out of the other, towards this one
  float impulse = 0;  // newton-seconds; 0 unless one of them has mass
};

// What games derive from: it has children, can be drawn, can collide, and moves by itself once it has a velocity or
// a mass. One that is doing neither costs no time.
class WorldObject : public Geometry {
 public:
  // ---- Motion. Like the position, all three vectors are in the parent's space.

  Vec3 velocity() const;
  void setVelocity(Vec3 metresPerSecond);

  // On an object with mass, it acts besides gravity.
  Vec3 acceleration() const;
  void setAcceleration(Vec3 metresPerSecondSquared);

  // Its direction is the axis, and its length the speed.
  Vec3 angularVelocity() const;
  void setAngularVelocity(Vec3 radiansPerSecond);

  // ---- Animation

  // Such as animator().play("Run").
  Animator animator() { return Animator(*this); }
  const Animator animator() const { return Animator(*this); }  // NOLINT(readability-const-return-type): it only reads

  // ---- Collision

  // With no shape, it collides with nothing.
  Collider collider() const;
  void setCollider(const Collider& collider);

  // Changes the collider's shape alone.
  void setShape(const Shape& shape);

  // These are called after physics, once as two objects begin to touch and once as they part. Two that have both
  // always stood still are not looked at. A contact ends with the point, normal and impulse that it last had.
  virtual void onContactBegin(const Contact& /*contact*/) {}
  virtual void onContactEnd(const Contact& /*contact*/) {}

  // The same for a trigger and what is in it. Both of them are called.
  virtual void onTriggerEnter(Ref<WorldObject> /*other*/) {}
  virtual void onTriggerExit(Ref<WorldObject> /*other*/) {}

  // ---- Physics. These vectors and points are in the world's space.

  Body body() const;
  void setBody(const Body& body);

  // Changes the body's mass alone.
  void setMass(float kilograms);

  BodyType bodyType() const;

  // A force or torque acts for one tick, and an impulse at once. With no point they act at the centre of mass.
  // They do nothing to an object with no mass.
  void addForce(Vec3 newtons);
  void addForce(Vec3 newtons, Vec3 point);
  void addTorque(Vec3 newtonMetres);
  void addImpulse(Vec3 newtonSeconds);
  void addImpulse(Vec3 newtonSeconds, Vec3 point);

  // A body that has come to rest sleeps, and costs no time until something disturbs it. It still gets update().
  bool bodyAsleep() const;
  void wakeBody();

 private:
  void onSpaceChanged(const Mat3& change) override;
};

namespace detail {

// Whether T has a contact or trigger hook of its own. Contacts are tracked only for those that do.
template <class T>
constexpr bool hearsContacts() {
  return !requires {
    requires std::is_same_v<decltype(&T::onContactBegin), decltype(&WorldObject::onContactBegin)>;
    requires std::is_same_v<decltype(&T::onContactEnd), decltype(&WorldObject::onContactEnd)>;
    requires std::is_same_v<decltype(&T::onTriggerEnter), decltype(&WorldObject::onTriggerEnter)>;
    requires std::is_same_v<decltype(&T::onTriggerExit), decltype(&WorldObject::onTriggerExit)>;
  };
}

}  // namespace detail
}  // namespace tercet
