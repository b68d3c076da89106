// Objects that tie a body to another, to an object without mass, or to the world.
#pragma once

#include <tercet/reflect/output.h>
#include <tercet/scene/node.h>

namespace tercet {

template <class T>
class Class;

namespace detail {
class JointSync;
struct JointState;
}  // namespace detail

// A joint takes hold in the first physics step after it has been given its ends, where it and they then are. So
// place it as you would any object. From then on it goes along with its ends, and moving it changes nothing.
class Joint : public Node {
 public:
  Output<> onBreak;

  ~Joint() override;

  // With no second end, the first is tied to the world. An end below a body stands for that body.
  // This also mends a broken joint.
  void join(Ref<Spatial> first, Ref<Spatial> second = {});
  Ref<Spatial> first() const;
  Ref<Spatial> second() const;

  // It breaks when holding takes more than this in a sixtieth of a second, along or about one of its axes.
  // In newton-seconds, or newton-metre-seconds; with 0 it never does.
  float breakImpulse() const;
  void setBreakImpulse(float impulse);

  // Whether its ends collide with each other. At first they do not.
  bool endsCollide() const;
  void setEndsCollide(bool collide);

  // Breaks it now, and fires onBreak.
  void snap();

  // Also when one of its ends has been destroyed, which fires nothing. A broken joint stays in the world.
  bool broken() const;

  static void reflect(Class<Joint>& c);

 private:
  friend class FixedJoint;
  friend class HingeJoint;

  Joint(Ref<Spatial> first, Ref<Spatial> second);
  detail::JointSync& joints() const;
  const detail::JointState& state() const;

  std::uint32_t id_;
};

// Its ends neither move nor turn against each other.
class FixedJoint : public Joint {
 public:
  explicit FixedJoint(Ref<Spatial> first = {}, Ref<Spatial> second = {}) : Joint(first, second) {}

  static void reflect(Class<FixedJoint>& c);
};

// Its ends turn about its own up(), as a door does. Angles and speeds are those of the first end against the second,
// anticlockwise from above.
class HingeJoint : public Joint {
 public:
  explicit HingeJoint(Ref<Spatial> first = {}, Ref<Spatial> second = {});

  // From -pi to pi. It is 0 as the joint takes hold.
  float angle() const;

  // From -pi to pi. With those two, as at first, it turns without end.
  float lowerLimit() const { return lowerLimit_; }
  float upperLimit() const { return upperLimit_; }
  void setLimits(float lower, float upper);

  // The motor keeps that speed as far as the torque allows. With no speed it is a brake; with no torque it is off.
  float motorSpeed() const;
  float motorTorque() const;
  void setMotor(float radiansPerSecond, float newtonMetres);

  static void reflect(Class<HingeJoint>& c);

 private:
  void applyLimits(float lower, float upper);

  float lowerLimit_ = -kPi, upperLimit_ = kPi;
};

}  // namespace tercet
