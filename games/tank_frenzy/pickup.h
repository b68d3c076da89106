#pragma once

#include "tank.h"

namespace frenzy {

// It gives the player who drives into it whatever its prefab sets.
class Pickup : public WorldObject {
 public:
  float repair = 0;                 // health
  float rapidFire = 0, shield = 0;  // seconds

  void update(float seconds) override;
  static void reflect(Class<Pickup>& c);
};

}  // namespace frenzy
