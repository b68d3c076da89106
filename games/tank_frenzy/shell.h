#pragma once

#include "tank.h"

namespace frenzy {

// It flies by its velocity and acceleration, and has no collider: a ray along its path finds what it hits.
class Shell : public WorldObject {
 public:
  void launch(Tank& gunner, Vec3 direction);
  void update(float seconds) override;

  static void reflect(Class<Shell>& c);

 private:
  void strike(const Hit& hit);

  Ref<Tank> gunner_;
  CollisionLayers stoppedBy_ = 0;
  float damage_ = 0;
  int stride_ = 1, age_ = 0;  // ticks
  Vec3 checkedTo_{0};
};

}  // namespace frenzy
