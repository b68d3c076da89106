// What is seen and heard of the fighting. None of it spawns an object, so the frenzy can afford it for every shot.
#pragma once

#include "basics.h"

namespace frenzy {

void showShot(World& world, Vec3 muzzle, Vec3 direction);
void showImpact(World& world, const Hit& hit, bool onArmour);
void showExplosion(World& world, Vec3 at);
void showPickup(World& world, Vec3 at);

// Large letters that fade, over the whole screen.
void announce(World& world, std::string_view text);

}  // namespace frenzy
