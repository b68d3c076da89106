#include "physics/dynamics/joint_table.h"

#include <algorithm>

#include "physics/dynamics/conversions.h"

namespace tercet::detail::bullet {
namespace {

// Bullet numbers three slides and then three turns.
constexpr int kAxisCount = 6;

// The share of its error that a joint mends in a substep. A hinge also closes this share of the way to its limit.
constexpr float kMending = 0.3f;
constexpr float kLimitMending = 0.8f;

// Bullet's angles are those of the second end against the first, taken the other way round: that is, ours.
void configure(btGeneric6DofSpring2Constraint& constraint, const JointSettings& settings) {
  for (int axis = 0; axis < kAxisCount; ++axis) {
    constraint.setLimit(axis, 0, 0);
    constraint.setParam(BT_CONSTRAINT_STOP_ERP, kMending, axis);
  }
  constraint.setBreakingImpulseThreshold(std::min(settings.breakImpulse, SIMD_INFINITY));
  if (!settings.hinge) return;
  btRotationalLimitMotor2& hinge = *constraint.getRotationalLimitMotor(0);
  hinge.m_loLimit = settings.limited ? settings.lowest : 1;  // with the lower limit the greater, there is none
  hinge.m_hiLimit = settings.limited ? settings.highest : -1;
  hinge.m_stopERP = kLimitMending;
  hinge.m_enableMotor = settings.motorTorque > 0;
  hinge.m_targetVelocity = settings.motorSpeed;
  hinge.m_maxMotorForce = settings.motorTorque;
}

}  // namespace

void JointTable::set(std::uint32_t id, const JointSettings& settings, const std::array<JointEnd, 2>& ends,
                     std::uint64_t movesIn) {
  if (id >= joints_.size()) joints_.resize(std::size_t{id} + 1);
  const auto sameEnd = [](const JointEnd& a, const JointEnd& b) { return a.id == b.id && a.body == b.body; };
  const bool fresh = !joints_[id].constraint || !std::ranges::equal(ends, joints_[id].ends, sameEnd);
  if (fresh) build(id, ends);

  JointRecord& joint = joints_[id];
  bool changed = fresh || settings != joint.settings;
  for (std::size_t i = 0; i < 2; ++i) {
    const float noise = ends[i].body ? graph_.bodies[joint.bodies[i]].pose.noise() : 0;
    if (ends[i].frame == joint.ends[i].frame || ends[i].frame.within(joint.ends[i].frame, noise, noise)) continue;
    if (!ends[i].body && std::exchange(joint.moved, movesIn) != movesIn) joint.from = joint.ends[i].frame;
    joint.ends[i].frame = ends[i].frame;
    changed = true;
  }
  if (!changed) return;
  joint.settings = settings;
  configure(*joint.constraint, settings);
  wakeEnds(joint);
}

void JointTable::build(std::uint32_t id, const std::array<JointEnd, 2>& ends) {
  remove(id);
  JointRecord& joint = joints_[id];
  joint.ends = ends;
  std::array<btRigidBody*, 2> solids{};
  for (std::size_t i = 0; i < 2; ++i) {
    if (ends[i].body) {
      joint.bodies[i] = graph_.placeOf(ends[i].id);
      graph_.bodies[joint.bodies[i]].joints.push_back(id);
      solids[i] = graph_.bodies[joint.bodies[i]].solid.get();
    } else {
      joint.anchor = std::make_unique<btRigidBody>(0.0f, nullptr, nullptr);
      joint.anchor->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      joint.anchor->setWorldArrayIndex(static_cast<int>(id));  // a Bullet built for threads tells them apart by it
      solids[i] = joint.anchor.get();
    }
  }
  const btTransform unset = toBullet(RigidPose{});
  joint.constraint = std::make_unique<btGeneric6DofSpring2Constraint>(*solids[0], *solids[1], unset, unset);
}

void JointTable::remove(std::uint32_t id) {
  if (id >= joints_.size()) return;
  wakeEnds(joints_[id]);
  for (const std::uint32_t body : joints_[id].bodies) {
    if (body != kNone) std::erase(graph_.bodies[body].joints, id);
  }
  joints_[id] = {};
}

void JointTable::wakeEnds(const JointRecord& joint) {
  for (const std::uint32_t body : joint.bodies) {
    if (body != kNone) graph_.wake(body);
  }
}

bool JointTable::forbidsContact(const BodyShape& part, const BodyShape& other) const {
  const std::uint32_t otherId = other.body != kNone ? graph_.bodies[other.body].id : other.id;
  return std::ranges::any_of(graph_.bodies[part.body].joints, [&](std::uint32_t id) {
    const JointRecord& joint = joints_[id];
    return !joint.settings.collide && (joint.ends[0].id == otherId || joint.ends[1].id == otherId);
  });
}

btTypedConstraint* JointTable::prepare(std::uint32_t id, const Interval& interval) {
  JointRecord& joint = joints_[id];
  const std::array frames{&joint.constraint->getFrameOffsetA(), &joint.constraint->getFrameOffsetB()};
  for (std::size_t i = 0; i < 2; ++i) {
    const RigidPose& frame = joint.ends[i].frame;
    if (joint.ends[i].body) {
      const RigidBody& body = graph_.bodies[joint.bodies[i]];
      *frames[i] = toBullet(RigidPose{body.centerOfMass, body.principalAxes}.toLocal(frame));
      continue;
    }
    const bool moves = joint.moved == interval.step && graph_.bodies[joint.firstBody()].carried != interval.step;
    const RigidPose begin = moves ? joint.from.towards(frame, interval.begin) : frame;
    const RigidPose end = moves ? joint.from.towards(frame, interval.end) : frame;
    joint.anchor->setWorldTransform(toBullet(begin));
    joint.anchor->setLinearVelocity(toBullet((end.position - begin.position) / interval.seconds));
    joint.anchor->setAngularVelocity(toBullet(begin.turnTo(end) / interval.seconds));
  }
  return joint.constraint.get();
}

}  // namespace tercet::detail::bullet
