#pragma once

#include "tank.h"

namespace frenzy {

// The computer as a driver. It operates the tank that is its parent.
class Robot : public Node {
 public:
  float glance = 0.3f;  // seconds from one look around to the next
  float sight = 300;    // metres within which it finds a foe
  float range = 45;     // metres within which it fires
  float lead = 0;       // from 0 to 1: how well it allows for a target's motion
  bool greedy = false;  // it goes for pickups
  bool halts = false;   // it stands to fire, instead of circling

  Ref<Tank> target() const { return target_; }

  // Decides what the tank does for the next `seconds`.
  void drive(float seconds);

  void onSpawn() override;
  void update(float seconds) override { drive(seconds); }
  static void reflect(Class<Robot>& c);

 private:
  Controls decide(Tank& tank, float seconds);
  void lookAround(Tank& tank);
  Vec3 wayToGo(const Tank& tank) const;
  float steerRound(Tank& tank, Vec3 way);

  float untilLook_ = 0;  // seconds
  Ref<Tank> target_;
  Ref<Spatial> prize_;
  bool clearShot_ = false, blocked_ = false;
  float side_ = 1;  // 1 to go round things to the left, and -1 to the right
};

}  // namespace frenzy
