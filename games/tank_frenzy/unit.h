#pragma once

#include "basics.h"

namespace frenzy {

// Anything that can be hurt and destroyed.
class Unit : public WorldObject {
 public:
  Output<> onDestroyed;  // the activator is whoever did it

  float maxHealth = 100;
  Ref<HudBar> healthBar;  // it may have none

  float health() const { return maxHealth - harm_; }
  bool alive() const { return harm_ < maxHealth; }
  virtual void damage(float amount, Ref<Spatial> attacker);
  void repair(float amount);

  static void reflect(Class<Unit>& c);

 protected:
  virtual void die(Ref<Spatial> attacker) = 0;

 private:
  void setHarm(float harm);

  float harm_ = 0;
};

// A drum of fuel, which hurts all around it as it goes up.
class Barrel : public Unit {
 public:
  static void reflect(Class<Barrel>& c);

 protected:
  void die(Ref<Spatial> attacker) override;
};

// Throws the crates and barrels near a point. `impulse` is in newton-seconds.
void shove(World& world, Vec3 from, float radius, float impulse);

}  // namespace frenzy
