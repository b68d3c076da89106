#pragma once

#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>

#include "physics/dynamics/narrow_phase.h"

namespace tercet::detail::bullet {

struct JointRecord {
  JointSettings settings{};
  std::array<JointEnd, 2> ends{};
  std::array<std::uint32_t, 2> bodies{kNone, kNone};  // places

  // It stands in for an end that is no body, and in the step `moved` it comes from `from`.
  std::unique_ptr<btRigidBody> anchor{};
  RigidPose from{};
  std::uint64_t moved = 0;

  std::unique_ptr<btGeneric6DofSpring2Constraint> constraint{};

  std::uint32_t firstBody() const { return bodies[0] != kNone ? bodies[0] : bodies[1]; }
};

// The joints, by id.
class JointTable {
 public:
  explicit JointTable(ContactGraph& graph) : graph_(graph) {}

  // `movesIn` is the step in which an end that is no body travels to its new frame, or 0 if it is there at once.
  void set(std::uint32_t id, const JointSettings& settings, const std::array<JointEnd, 2>& ends, std::uint64_t movesIn);
  void remove(std::uint32_t id);

  JointRecord& operator[](std::uint32_t id) { return joints_[id]; }

  bool forbidsContact(const BodyShape& part, const BodyShape& other) const;

  // Makes a joint ready for the solver.
  btTypedConstraint* prepare(std::uint32_t id, const Interval& interval);

  // In saved_dynamics.cpp.
  void save(Archive& archive);
  bool restore(Archive& archive, const Dynamics::Surroundings& now);

 private:
  void build(std::uint32_t id, const std::array<JointEnd, 2>& ends);
  void wakeEnds(const JointRecord& joint);

  ContactGraph& graph_;
  std::vector<JointRecord> joints_;
};

}  // namespace tercet::detail::bullet
