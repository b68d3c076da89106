#pragma once

#include <tercet/tercet.h>

#include <functional>

namespace frenzy {

class Tank;

// What a driver asks of a tank in one tick. Each value runs from -1 to 1.
struct Controls {
  float throttle = 0;
  float steer = 0;  // positive is to the left, here and for the turret
  float turret = 0;
  float barrel = 0;  // positive is up
  bool fire = false;
};

using Driver = std::function<Controls(const Tank&)>;

class Tank : public tercet::WorldObject {
 public:
  // It cannot leave the square that reaches `limit` metres from the origin.
  Tank(Driver driver, float limit);

  void update(float seconds) override;

  tercet::Ref<tercet::WorldObject> turret() const { return turret_; }

 private:
  void drive(const Controls& controls, float seconds);
  tercet::Vec3 deflected(tercet::Vec3 velocity, float seconds) const;
  void aim(const Controls& controls, float seconds);
  void fire();

  Driver driver_;
  float limit_;
  tercet::Ref<tercet::WorldObject> turret_, barrel_, muzzle_;
  float speed_ = 0;
  float elevation_ = 0.06f;
  double loadedAt_ = 0;
};

}  // namespace frenzy
