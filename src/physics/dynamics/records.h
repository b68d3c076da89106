// What is kept about bodies, the colliders in and near them, and their contacts.
#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "physics/dynamics/convex.h"
#include "physics/dynamics/dynamics.h"

struct btDbvtNode;

namespace tercet::detail::bullet {

// Contacts are looked for at least this far ahead. Metres.
inline constexpr float kReach = 0.02f;

struct RigidBody {
  std::uint32_t id = kNone;
  Body settings{};
  std::vector<std::uint32_t> parts{}, joints{};  // places among the shapes, and the ids of joints

  // In the object's space.
  Vec3 centerOfMass{0};
  Quat principalAxes = kNoRotation;
  float innerRadius = 0, outerRadius = 0;
  bool evenInertia = true;

  RigidPose pose{};  // the centre of mass, with the object's rotation
  Vec3 velocity{0}, angularVelocity{0};
  Vec3 acceleration{0}, force{0}, torque{0};

  bool awake = false;
  float restingFor = 0;  // seconds
  RigidPose restingAt{};
  std::uint64_t carried = 0;  // the step in which it was

  // Of the substep under way.
  std::uint32_t island = 0;
  Vec3 gain{0};       // of velocity, from gravity and forces
  bool held = false;  // a contact or joint has pushed it
  float travel = 1;   // the share of its motion that it makes before it hits something
  Vec3 borne{0};      // and the motion of the obstacle that it hits

  // It has the mass and inertia. Its pose and velocities are brought up to date for the solver alone.
  std::unique_ptr<btRigidBody> solid{};

  RigidPose origin() const { return {pose * -centerOfMass, pose.rotation}; }
  Vec3 velocityAt(Vec3 point) const { return velocity + glm::cross(angularVelocity, point - pose.position); }
  Mat3 inverseInertia() const;

  // Whether it goes so far for its size that contacts alone might not stop it.
  float slowTravel() const { return std::max(0.75f * innerRadius, kReach / 2); }
  bool fast(float seconds) const { return glm::length(velocity) * seconds > slowTravel(); }
};

// A collider that is a part of a body, or an obstacle near one.
struct BodyShape {
  std::uint32_t id = kNone;
  std::uint32_t body = kNone;  // its place among the bodies
  PlacedShape placed{};
  Colliders::Traits traits{};
  Convex convex{};  // unless it is a surface
  bool surface = false;
  std::vector<std::uint32_t> pairs{};

  RigidPose pose{};  // of the convex shape's centre; for an obstacle, at the end of the step
  Aabb region{};     // an obstacle stays in it for the step; a part knows its neighbours as long as it does

  // Of a part.
  RigidPose offset{};  // `pose` in the object's space
  btDbvtNode* leaf = nullptr;

  // Of an obstacle that moves in this step: the poses of its object.
  bool moving = false;
  RigidPose from{}, to{};

  RigidPose poseAt(float phase) const { return moving ? from.towards(to, phase) * RigidPose{convex.center} : pose; }
};

struct ContactPoint {
  Vec3 localA{0}, localB{0}, localNormal{0};  // in the spaces of the two shapes; the normal in that of b
  Vec3 onA{0}, onB{0}, normal{0};
  float distance = 0;
  Vec3 obstacleVelocity{0};

  float approach = 0;  // the speed at which they meet
  float parting = 0;   // the least that the solver is to leave them with
  float impulse = 0;   // that the solver last gave
  float load = 0;      // these two are what it starts from in the next substep
  Vec3 friction{0};
};

// Two shapes whose regions overlap. The first is a part of a body.
struct ShapePair {
  std::array<std::uint32_t, 2> shapes{kNone, kNone};
  std::array<std::uint32_t, 2> places{0, 0};  // in their lists of pairs
  std::vector<ContactPoint> points{};
  float friction = 0, bounce = 0;

  // While they keep to this pose, that of a in the space of b, the points need not be found again.
  std::optional<RigidPose> settledAt{};

  std::uint64_t examined = 0, listed = 0;  // the rounds in which it last was
  bool touching = false;
  std::uint64_t touched = 0;  // the step in which it last was, with its place among that step's touches
  std::size_t touch = 0;
};

}  // namespace tercet::detail::bullet
