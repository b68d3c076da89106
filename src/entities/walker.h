#pragma once

#include <tercet/world/collision.h>

namespace tercet::detail {

// Where a walker stands.
struct Footing {
  Ref<WorldObject> object{};
  Vec3 point{0};
  Vec3 normal = kUp;  // of the surface, also where the walker rests on its edge
};

// Moves an upright shape through the world for one tick, by asking Collision. It changes nothing but itself.
class Walker {
 public:
  struct Build {
    Shape shape;  // with its origin at its feet
    float stepHeight;
    float steepestSlope;
  };

  Walker(Collision& collision, QueryFilter filter, const Build& build, Vec3 start);

  Vec3 feet;
  std::optional<Footing> footing;

  // What it has walked into, with normals that are level.
  std::vector<Hit> walls;

  // It goes along with `platform`, unless something else is in the way.
  void ride(Ref<WorldObject> platform, Vec3 motion);

  void leaveOverlaps();

  // With a footing it climbs steps and keeps to the ground. It loses the footing where that falls away.
  void walk(Vec3 motion);

  // These return whether it was stopped. A fall ends on a footing, and slides down what is too steep for one.
  bool rise(float height);
  bool fall(float depth);

 private:
  std::optional<Hit> advance(Vec3 motion);
  void slide(Vec3 motion);
  bool isHighLedge(const Hit& hit) const;
  void stride(Vec3 motion);
  bool stepUp(Vec3 motion);
  std::optional<Footing> stepDown(float depth, float highest, float lowest);
  std::optional<Footing> footingOn(const Hit& hit) const;

  Collision& collision_;
  QueryFilter filter_;
  Build build_;
  float leastUp_;  // the Y of the normal of the steepest slope
};

}  // namespace tercet::detail
