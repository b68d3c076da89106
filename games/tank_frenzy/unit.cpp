#include "unit.h"

#include <algorithm>

#include "show.h"

namespace frenzy {

void Unit::damage(float amount, Ref<Spatial> attacker) {
  if (!alive()) return;
  setHarm(harm_ + amount);
  if (alive()) return;
  if (healthBar) healthBar->destroy();
  onDestroyed.fire(attacker);
  die(attacker);
}

void Unit::repair(float amount) {
  if (alive()) setHarm(harm_ - amount);
}

void Unit::setHarm(float harm) {
  harm_ = std::clamp(harm, 0.0f, maxHealth);
  if (healthBar) healthBar->setValue(health() / maxHealth);
}

// What is declared here is all that levels, entity I/O, the debugger and saved games need to know of a class.
void Unit::reflect(Class<Unit>& c) {
  c.property("maxHealth", &Unit::maxHealth, {.min = 1})
      .property("harm", &Unit::harm_, kState)
      .property("healthBar", &Unit::healthBar)
      .input("Damage", [](Unit& unit, float amount) { unit.damage(amount, unit.world().activator()); }, {.min = 0})
      .input("Repair", &Unit::repair, {.min = 0})
      .output("OnDestroyed", &Unit::onDestroyed);
}

void Barrel::die(Ref<Spatial> attacker) {
  constexpr float kRadius = 8, kDamage = 45;
  const Vec3 at = position();
  destroy();
  showExplosion(world(), at);
  shove(world(), at, kRadius, 500);
  // The delay makes a row of barrels go up one after another.
  for (const auto& unit : world().collision().overlap(Shape::sphere(kRadius), {at}, {.mask = kTanks | kBarrels})) {
    need(world().send(unit, "Damage", kDamage, {.delay = 0.15f, .activator = attacker}));
  }
}

void Barrel::reflect(Class<Barrel>& c) { c.name("barrel"); }

void shove(World& world, Vec3 from, float radius, float impulse) {
  for (const auto& loose : world.collision().overlap(Shape::sphere(radius), {from}, {.mask = kCrates | kBarrels})) {
    const Vec3 center = loose->worldPosition();
    const Vec3 away = glm::normalize(level(center - from) + kUp * (radius / 3));
    loose->addImpulse(away * impulse, center + kUp * 0.2f);  // off its centre, so that it tumbles
  }
}

}  // namespace frenzy
