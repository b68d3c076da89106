#pragma once

#include "physics/dynamics/contact_finder.h"
#include "physics/dynamics/contact_graph.h"

namespace tercet::detail::bullet {

// A stretch of a step.
struct Interval {
  std::uint64_t step = 0;
  float begin = 0, end = 1;  // as shares of the step
  float seconds = 0;
};

// Answers for one pair at a time, with the bodies where they are at the start of an interval.
class NarrowPhase {
 public:
  explicit NarrowPhase(ContactGraph& graph) : graph_(graph) {}

  // Finds the pair's points: with `lookAhead`, also those that it may reach in the interval.
  void update(ShapePair& pair, const Interval& interval, bool lookAhead);

  // The share of the interval after which the two meet, if they do, and how an obstacle moves in all of it.
  struct Impact {
    float time;
    Vec3 obstacleMotion;
  };
  std::optional<Impact> sweep(const ShapePair& pair, const Interval& interval);

  // How far a part's surface may go in that time, besides its body's straight motion.
  static float spinReach(const RigidBody& body, const BodyShape& part, float seconds);

 private:
  // The second of a pair, as the first sees it.
  struct Other {
    BodyShape& shape;
    const RigidBody* body;
    RigidPose begin, end;  // they differ only for an obstacle that moves

    Vec3 motionAt(Vec3 point, float seconds) const;
    const PlacedShape& surface();
  };

  Other otherOf(const ShapePair& pair, const Interval& interval);
  Outlook outlookOf(const ShapePair& pair, const Other& other, float seconds) const;
  void replacePoints(ShapePair& pair, std::span<const FoundContact> found, const RigidPose& a, const RigidPose& b);

  ContactGraph& graph_;
  ContactFinder finder_;
  std::vector<ContactPoint> old_;
};

}  // namespace tercet::detail::bullet
