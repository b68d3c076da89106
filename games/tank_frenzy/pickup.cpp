#include "pickup.h"

#include "commander.h"
#include "show.h"

namespace frenzy {

// Asking the one or two players costs less than a trigger, which every tank of the frenzy would be tested against.
void Pickup::update(float) {
  for (const Ref<Commander>& commander : world().findAll<Commander>()) {
    const Ref<Tank> tank = commander->tank();
    if (!tank || glm::distance(tank->gunPosition(), position()) > 3.6f) continue;
    tank->repair(repair);
    tank->rapidFire += rapidFire;
    tank->shield += shield;
    showPickup(world(), position());
    return destroy();
  }
}

void Pickup::reflect(Class<Pickup>& c) {
  c.property("repair", &Pickup::repair, {.min = 0})
      .property("rapidFire", &Pickup::rapidFire, {.min = 0})
      .property("shield", &Pickup::shield, {.min = 0});
}

}  // namespace frenzy
