#pragma once

#include "tank.h"

namespace frenzy {

Controls playerControls(const Tank& tank);

// Tours the field, sweeping the turret and firing.
Controls computerControls(const Tank& tank);

}  // namespace frenzy
