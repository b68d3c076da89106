#pragma once

#include "tank.h"

namespace frenzy {

// Drives by the keyboard and the mouse.
class Player {
 public:
  Controls operator()(const Tank& tank);

 private:
  tercet::Vec2 owed_{0};  // how far the mouse has moved that the turret, which is slower, has yet to follow
};

// Tours the field, sweeping the turret and firing.
Controls computerControls(const Tank& tank);

}  // namespace frenzy
