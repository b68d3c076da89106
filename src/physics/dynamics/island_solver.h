#pragma once

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include "physics/dynamics/islands.h"

namespace tercet::detail::bullet {

// Gives an island's bodies the velocities that its contacts and joints allow.
class IslandSolver final : private btSequentialImpulseConstraintSolver {
 public:
  enum class Pass : std::uint8_t {
    Hold,     // before the bodies move: it starts from the last substep's loads, and pushes overlapping bodies apart
    Rebound,  // after they have arrived: it stops or turns back those that have hit
  };

  IslandSolver(ContactGraph& graph, JointTable& joints) : graph_(graph), joints_(joints) {}

  void solve(const Island& island, const Interval& interval, Pass pass);

 private:
  struct Row {
    btSolverConstraint* row;
    float before, heading;  // its impulse before the last round, and the way that has been changing
  };

  void loadBodies(const Island& island);
  void loadContacts(const ShapePair& pair, std::span<ContactPoint> points, Pass pass);
  void storeBodies(const Island& island);
  void storeContacts(Pass pass);

  void convertContacts(btPersistentManifold** manifolds, int count, const btContactSolverInfo& info) override;
  btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                btPersistentManifold** manifolds, int manifoldCount, btTypedConstraint** constraints,
                                int constraintCount, const btContactSolverInfo& info, btIDebugDraw* drawer) override;
  void listRows();
  void pressOn(bool allowed);
  float dropIdleFriction();
  void setImpulse(btSolverConstraint& row, float impulse);

  ContactGraph& graph_;
  JointTable& joints_;
  btRigidBody ground_{0, nullptr, nullptr};  // every obstacle; their velocities go into the rows
  std::vector<btCollisionObject*> solids_;
  std::vector<btTransform> poses_;
  std::vector<btPersistentManifold> manifolds_;  // it only grows
  std::size_t manifoldCount_ = 0;
  std::vector<btPersistentManifold*> manifoldList_;
  std::vector<btTypedConstraint*> constraints_;
  std::vector<Row> rows_;
  float lastProgress_ = 0;
};

// Copies a body's pose and velocities into its btRigidBody.
btRigidBody& updateSolid(RigidBody& body);

}  // namespace tercet::detail::bullet
