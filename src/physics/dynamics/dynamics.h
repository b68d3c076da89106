// All that the rest of the engine knows of the physics library.
#pragma once

#include <tercet/physics/body.h>

#include <array>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "physics/colliders.h"
#include "physics/dynamics/rigid_pose.h"
#include "physics/touch.h"

namespace tercet::detail {

class Archive;

// In the world's space. The pose is that of the object's origin, and the velocity that of its centre of mass.
struct BodyState {
  RigidPose pose{};
  Vec3 velocity{0}, angularVelocity{0};
};

struct JointSettings {
  bool hinge = false;    // it turns about the X axis of its frames
  bool collide = false;  // with each other, its two ends
  float breakImpulse = std::numeric_limits<float>::infinity();
  bool limited = false;
  float lowest = 0, highest = 0;
  float motorSpeed = 0, motorTorque = 0;

  bool operator==(const JointSettings&) const = default;
};

struct JointEnd {
  std::uint32_t id = kNone;  // of a body, or of a collider that the other end is not to hit
  bool body = false;
  RigidPose frame{};  // in the body's space, or else in the world's
};

// Moves bodies among colliders. Bodies and joints have ids of the caller's choosing. It is told of each change, and
// looks at no collider that is not near a body.
class Dynamics {
 public:
  static std::unique_ptr<Dynamics> create(Colliders& colliders);
  virtual ~Dynamics() = default;

  // ---- Bodies

  // Adds or changes a body made of the colliders `parts`, which are where they belong when it is at `pose`.
  // It wakes the body if that is news.
  virtual void setBody(std::uint32_t id, const Body& body, std::span<const std::uint32_t> parts,
                       const RigidPose& pose) = 0;

  // Its joints go with it.
  virtual void removeBody(std::uint32_t id) = 0;

  // These wake it. The acceleration lasts, and acts besides gravity; a force lasts for one step.
  virtual void setState(std::uint32_t id, const BodyState& state, Vec3 acceleration) = 0;
  virtual void addForce(std::uint32_t id, Vec3 force, Vec3 torque) = 0;
  virtual void wake(std::uint32_t id) = 0;

  // Its parent has taken it along. In the next step, it sees moving colliders where they arrive, and at rest.
  virtual void noteCarried(std::uint32_t id) = 0;

  virtual BodyState state(std::uint32_t id) const = 0;
  virtual Vec3 centerOfMass(std::uint32_t id) const = 0;
  virtual Mat3 inverseInertia(std::uint32_t id) const = 0;
  virtual bool asleep(std::uint32_t id) const = 0;

  // ---- Colliders that are part of no body

  // In the next step it travels from there, where it had those bounds, to where it now is. Nothing but other such
  // calls, and those about joints, may come between this and the step.
  virtual void noteMoved(std::uint32_t collider, const RigidPose& from, const Aabb& bounds) = 0;

  // It has jumped, changed, come or gone.
  virtual void noteChanged(std::uint32_t collider) = 0;

  // ---- Joints

  // At least one end is a body. An end that is not travels to its new frame in the next step, unless it `jumped`.
  virtual void setJoint(std::uint32_t id, const JointSettings& settings, const std::array<JointEnd, 2>& ends,
                        bool jumped) = 0;
  virtual void removeJoint(std::uint32_t id) = 0;

  // ---- Stepping

  virtual void step(float seconds, Vec3 gravity) = 0;

  // Of the last step: the bodies that it simulated, their parts, and the joints that it broke and removed.
  virtual std::span<const std::uint32_t> steppedBodies() const = 0;
  virtual std::span<const std::uint32_t> steppedColliders() const = 0;
  virtual std::span<const std::uint32_t> brokenJoints() const = 0;
  virtual std::span<const Touch> touches() const = 0;

  // ---- Saved games

  // Between steps: all that the next one starts from, contacts included.
  virtual void save(Archive& archive) = 0;

  // What the caller has, for restore() to compare.
  struct Surroundings {
    std::span<const std::uint32_t> bodies;                    // all of them
    FunctionRef<bool(std::uint32_t collider)> changeIsDue;    // it is yet to be told of one
    FunctionRef<std::uint32_t(std::uint32_t saved)> jointId;  // that the joint has now
  };

  // For one that is new. After false, since what was saved does not fit, it is of no use.
  virtual bool restore(Archive& archive, const Surroundings& now) = 0;
};

void transfer(Archive& archive, RigidPose& pose);

}  // namespace tercet::detail
