#include <tercet/world/joints.h>

#include <fmt/core.h>
#include <tercet/reflect/class.h>

#include <algorithm>

#include "world/world_state.h"

namespace tercet {

// As built in, so that they give way to a game's classes of the same names.
template struct detail::Listed<Joint, &Joint::reflect, true>;
template struct detail::Listed<FixedJoint, &FixedJoint::reflect, true>;
template struct detail::Listed<HingeJoint, &HingeJoint::reflect, true>;

Joint::Joint(Ref<Spatial> first, Ref<Spatial> second) : id_(joints().add(detail::SceneGraph::slotOf(*this))) {
  join(first, second);
}

Joint::~Joint() { joints().remove(id_); }

detail::JointSync& Joint::joints() const { return detail::WorldState::of(world()).rigidBodies.joints(); }
const detail::JointState& Joint::state() const { return joints()[id_]; }

void Joint::join(Ref<Spatial> first, Ref<Spatial> second) {
  for (const Ref<Spatial>& end : {first, second}) {
    if (end && &end->world() != &world())
      fail(fmt::format("cannot join {} by {} in another world", end->path(), path()));
  }
  joints().loosen(id_);
  detail::JointState& joint = joints().edit(id_);
  joint.ends = {first, second};
  joint.firstAngle = 0;
  joint.broken = false;
}

Ref<Spatial> Joint::first() const { return state().ends[0]; }
Ref<Spatial> Joint::second() const { return state().ends[1]; }

float Joint::breakImpulse() const {
  return std::isfinite(state().settings.breakImpulse) ? state().settings.breakImpulse : 0;
}

void Joint::setBreakImpulse(float impulse) {
  if (!(impulse >= 0)) fail(fmt::format("the breaking impulse of {} must be at least 0, not {}", path(), impulse));
  joints().edit(id_).settings.breakImpulse = impulse > 0 ? impulse : std::numeric_limits<float>::infinity();
}

bool Joint::endsCollide() const { return state().settings.collide; }
void Joint::setEndsCollide(bool collide) { joints().edit(id_).settings.collide = collide; }

void Joint::snap() {
  if (broken()) return;
  joints().edit(id_).broken = true;
  joints().loosen(id_);
  onBreak.fire();
}

bool Joint::broken() const {
  const auto gone = [](const Ref<Spatial>& end) { return !end && end != Ref<Spatial>(); };
  return state().broken || std::ranges::any_of(state().ends, gone);
}

HingeJoint::HingeJoint(Ref<Spatial> first, Ref<Spatial> second) : Joint(first, second) {
  joints().edit(id_).settings.hinge = true;
}

float HingeJoint::angle() const { return joints().angle(id_); }

void HingeJoint::setLimits(float lower, float upper) {
  if (!(lower <= upper))
    fail(fmt::format("the lower limit of {} must not be above the upper: {} and {}", path(), lower, upper));
  applyLimits(lower, upper);
}

// A level sets one limit at a time, so here they may cross.
void HingeJoint::applyLimits(float lower, float upper) {
  lowerLimit_ = std::clamp(lower, -kPi, kPi);
  upperLimit_ = std::clamp(upper, -kPi, kPi);
  detail::JointSettings& settings = joints().edit(id_).settings;
  settings.limited = upperLimit_ - lowerLimit_ < 2 * kPi - 1e-4f;
  settings.lowest = std::min(lowerLimit_, upperLimit_);
  settings.highest = std::max(lowerLimit_, upperLimit_);
}

float HingeJoint::motorSpeed() const { return state().settings.motorSpeed; }
float HingeJoint::motorTorque() const { return state().settings.motorTorque; }

void HingeJoint::setMotor(float radiansPerSecond, float newtonMetres) {
  if (!std::isfinite(radiansPerSecond) || !(newtonMetres >= 0)) {
    fail(fmt::format("the motor of {} needs a finite speed and a torque of at least 0, not {} and {}", path(),
                     radiansPerSecond, newtonMetres));
  }
  detail::JointSettings& settings = joints().edit(id_).settings;
  settings.motorSpeed = radiansPerSecond;
  settings.motorTorque = newtonMetres;
}

void Joint::reflect(Class<Joint>& c) {
  // Unlike join(), these leave the other properties alone, whatever the order in which a level sets them.
  const auto setEnd = [](std::size_t end) {
    return [end](Joint& joint, Ref<Spatial> object) {
      if (object == joint.state().ends[end]) return;
      joint.joints().loosen(joint.id_);
      joint.joints().edit(joint.id_).ends[end] = object;
    };
  };
  const auto setBroken = [](Joint& joint, bool broken) {
    if (std::exchange(joint.joints().edit(joint.id_).broken, broken) != broken) joint.joints().loosen(joint.id_);
  };
  c.name("joint")
      .help("Ties two objects together at its own place.")
      .property("first", &Joint::first, setEnd(0), {.help = "The object that it holds."})
      .property("second", &Joint::second, setEnd(1), {.help = "What that is tied to; with none, the world."})
      .property("breakImpulse", &Joint::breakImpulse, &Joint::setBreakImpulse,
                {.help = "The newton-seconds that break it; with 0, nothing does.", .min = 0})
      .property("endsCollide", &Joint::endsCollide, &Joint::setEndsCollide,
                {.help = "Whether its ends collide with each other."})
      .property("broken", &Joint::broken, setBroken, {.help = "Whether it has let go."})
      .input("Break", &Joint::snap, {.help = "Breaks it."})
      .output("OnBreak", &Joint::onBreak, {.help = "It has broken."});
}

void FixedJoint::reflect(Class<FixedJoint>& c) {
  c.name("fixed_joint").help("Keeps two objects from moving or turning against each other.");
}

void HingeJoint::reflect(Class<HingeJoint>& c) {
  const auto setAngle = [](HingeJoint& hinge, float angle) {
    hinge.joints().loosen(hinge.id_);
    hinge.joints().edit(hinge.id_).firstAngle = angle;
  };
  const auto setLower = [](HingeJoint& hinge, float angle) { hinge.applyLimits(angle, hinge.upperLimit_); };
  const auto setUpper = [](HingeJoint& hinge, float angle) { hinge.applyLimits(hinge.lowerLimit_, angle); };
  const auto setSpeed = [](HingeJoint& hinge, float speed) { hinge.setMotor(speed, hinge.motorTorque()); };
  const auto setTorque = [](HingeJoint& hinge, float torque) { hinge.setMotor(hinge.motorSpeed(), torque); };
  c.name("hinge_joint")
      .help("Lets two objects turn against each other about its own up axis.")
      .property("angle", &HingeJoint::angle, setAngle,
                {.help = "The angle that it stands at; setting it turns nothing.", .angle = true})
      .property("lowerLimit", &HingeJoint::lowerLimit, setLower,
                {.help = "The least angle that it turns to.", .angle = true})
      .property("upperLimit", &HingeJoint::upperLimit, setUpper,
                {.help = "The greatest angle that it turns to.", .angle = true})
      .property("motorSpeed", &HingeJoint::motorSpeed, setSpeed,
                {.help = "The turn that its motor makes in a second.", .angle = true})
      .property("motorTorque", &HingeJoint::motorTorque, setTorque,
                {.help = "The most newton-metres that its motor gives; with 0, it is off.", .min = 0})
      .input("SetMotorSpeed", setSpeed, {.help = "Changes the motor's speed.", .angle = true});
}

}  // namespace tercet
