#include "shell.h"

#include "show.h"

namespace frenzy {

void Shell::launch(Tank& gunner, Vec3 direction) {
  gunner_ = &gunner;
  stoppedBy_ = kSolid | kCrates | kBarrels | gunner.foes();
  damage_ = gunner.shellDamage;
  stride_ = gunner.shellStride;
  checkedTo_ = gunner.gunPosition();  // from the breech, so that it cannot start beyond a wall
  setRenderer({.mesh = gunner.shellMesh, .material = gunner.shellMaterial});
  setPose(checkedTo_ + direction * Tank::kGunLength, lookRotation(direction));
  setVelocity(direction * gunner.shellSpeed);
  setAcceleration(kUp * -kGravity);
}

void Shell::update(float) {
  if (++age_ % stride_ != 0) return;
  const Vec3 from = std::exchange(checkedTo_, position()), path = checkedTo_ - from;
  if (const auto hit = world().collision().raycast({from, path}, glm::length(path), {.mask = stoppedBy_})) {
    strike(*hit);
  } else if (checkedTo_.y < Tank::kAbyss) {
    destroy();
  }
}

void Shell::strike(const Hit& hit) {
  const Ref<Unit> victim = hit.object.as<Unit>();
  showImpact(world(), hit, bool(victim));
  if (victim) {
    victim->damage(damage_, gunner_);
  } else {
    shove(world(), hit.point - forward(), 3, 300);
  }
  destroy();
}

void Shell::reflect(Class<Shell>& c) {
  c.property("gunner", &Shell::gunner_, kState)
      .property("stoppedBy", &Shell::stoppedBy_, kState)
      .property("damage", &Shell::damage_, kState)
      .property("stride", &Shell::stride_, kState)
      .property("age", &Shell::age_, kState)
      .property("checkedTo", &Shell::checkedTo_, kState);
}

}  // namespace frenzy
