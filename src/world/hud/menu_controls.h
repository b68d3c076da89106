#pragma once

#include <tercet/world/hud_menu.h>

#include <span>

namespace tercet::detail {

// Turns the tick's input into moves and choices in the menus that listen.
class MenuControls {
 public:
  void run(World& world, std::span<const Ref<HudMenu>> menus);

 private:
  bool repeatIsDue(const World& world);

  Vec2 mouse_{0};
  int heldTicks_ = -1;  // since a direction was pressed in a menu; -1 once none is held
};

}  // namespace tercet::detail
