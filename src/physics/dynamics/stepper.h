#pragma once

#include "physics/dynamics/island_solver.h"

namespace tercet::detail::bullet {

// Advances the bodies that are awake. It stands in for btDiscreteDynamicsWorld, which visits all that it holds.
class Stepper {
 public:
  Stepper(ContactGraph& graph, JointTable& joints) : graph_(graph), joints_(joints) {}

  // Wakes the bodies that an obstacle touches, or will in the step.
  void disturb(std::uint32_t obstacle, const Interval& step);

  void advance(const Interval& step, Vec3 gravity);

  // Of the last advance().
  std::vector<std::uint32_t> bodies, colliders, brokenJoints;
  std::vector<Touch> touches;

 private:
  void substep(const Interval& interval, Vec3 gravity);

  void findContacts(std::size_t firstAwake, const Interval& interval, bool lookAhead);
  void cover(std::uint32_t body, float seconds);
  void examineAll(std::uint32_t body, const Interval& interval, bool lookAhead);
  void examine(std::uint32_t place, const Interval& interval, bool lookAhead);

  void hold(const Island& island, const Interval& interval);
  void sweepFastBodies(const Interval& interval);
  void findImpacts(const Interval& interval);
  void rebound(const Island& island, const Interval& interval);

  float partingSpeed(const ShapePair& pair, const ContactPoint& point) const;
  void noteApproach(ShapePair& pair, float seconds);
  void noteTouch(ShapePair& pair, std::uint64_t step);
  void finish(const Island& island, const Interval& step);

  ContactGraph& graph_;
  JointTable& joints_;
  NarrowPhase narrowPhase_{graph_};
  Islands islands_;
  IslandSolver solver_{graph_, joints_};

  std::uint64_t round_ = 0, listRound_ = 0;
  std::vector<std::uint32_t> contacts_;  // the pairs that have points
  std::vector<std::uint32_t> stopped_;   // the bodies whose sweeps have hit
};

}  // namespace tercet::detail::bullet
