#pragma once

#include "unit.h"

namespace frenzy {

// What a driver asks of a tank.
struct Controls {
  float throttle = 0;  // from -1 to 1
  float steer = 0;     // from -1 to 1; positive is to the left
  Vec3 aimAt{0};       // where a shell should come down, in the world
  bool fire = false;
};

// Its figures and parts come from a prefab in units.json. It has no update(): a Commander or a Robot operates it.
class Tank : public Unit {
 public:
  static constexpr float kGunLength = 3.4f;
  static constexpr float kAbyss = -40;  // what falls this low has left the map

  Output<> onFired;

  float topSpeed = 10;                      // metres a second
  float turnSpeed = 1.6f, turretSpeed = 2;  // radians a second
  float reloadTime = 1, shellSpeed = 50, shellDamage = 10;
  float spread = 0;     // radians by which a shot may stray
  int bounty = 0;       // the score for destroying it
  int shellStride = 1;  // ticks between a shell's looks at the path that it has flown
  MeshPtr shellMesh;
  MaterialPtr shellMaterial, wreckMaterial;

  // The tanks of the frenzy have only the first.
  Ref<WorldObject> turret, barrel, leftTrack, rightTrack;
  Ref<Node> bubble;
  Ref<ParticleEmitter> dust, smoke;
  Ref<SoundSource> engine;

  // Seconds that are left of each.
  float reloading = 0, rapidFire = 0, shield = 0;

  // Whether a player is near enough to make it out. If not, it makes the same moves, but each in one step.
  bool watched = true;

  // Sets the velocities that carry out `controls` over the next `seconds`, which may be many ticks.
  void operate(const Controls& controls, float seconds);

  void damage(float amount, Ref<Spatial> attacker) override;

  CollisionLayers foes() const { return foes_; }
  Vec3 gunPosition() const { return position() + kUp * 1.95f; }
  Vec3 travel() const { return travel_; }  // its velocity, watched or not
  float gunBearing() const { return bearingOf(turret->forward()); }

  void onSpawn() override;
  static void reflect(Class<Tank>& c);

 protected:
  void die(Ref<Spatial> attacker) override;

 private:
  Quat drive(const Controls& controls, float seconds);
  Vec3 clearOfObstacles(Vec3 place);
  void aim(Vec3 way, Quat hull, float seconds);
  void fire();
  void animate(const Controls& controls);

  CollisionLayers foes_ = 0;
  Vec3 travel_{0};
  float speed_ = 0;
  float elevation_ = 0;  // of the gun above the horizon, however the hull leans
};

}  // namespace frenzy
