#pragma once

#include "basics.h"

namespace frenzy {

// The player's choices, which are kept in a file of their own and not in saved games.
struct Preferences {
  bool low = false;              // quality for a software renderer
  int sound = 100, music = 100;  // percent

  static Preferences read(World& world);
  void write(World& world) const;

  // It costs little, so the game calls it in every tick, and need not notice a new level or a load.
  void apply(World& world) const;
};

}  // namespace frenzy
