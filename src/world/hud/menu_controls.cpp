#include "world/hud/menu_controls.h"

#include <tercet/world/world.h>

#include <algorithm>

#include "frame/hud/hud_record.h"
#include "world/hud/hud_sync.h"
#include "world/hud/menu_rows.h"
#include "world/whole_ticks.h"

namespace tercet::detail {
namespace {

// Seconds for which a direction is held before it repeats, and then between repeats.
constexpr float kMenuRepeatDelay = 0.4f, kMenuRepeatGap = 0.1f;

// Key::None pads the lists.
struct MenuCommand {
  std::array<Key, 3> keys;
  std::array<Key, 2> padKeys;
};
constexpr MenuCommand kMenuUp{{Key::Up, Key::W}, {Key::PadUp, Key::LeftStickUp}},
    kMenuDown{{Key::Down, Key::S}, {Key::PadDown, Key::LeftStickDown}},
    kMenuLeft{{Key::Left, Key::A}, {Key::PadLeft, Key::LeftStickLeft}},
    kMenuRight{{Key::Right, Key::D}, {Key::PadRight, Key::LeftStickRight}},
    kMenuChoose{{Key::Enter, Key::KeypadEnter, Key::Space}, {Key::PadA}}, kMenuBack{{Key::Escape}, {Key::PadB}};
constexpr std::array kMenuDirections{kMenuUp, kMenuDown, kMenuLeft, kMenuRight};

// The devices that a menu listens to.
struct MenuEars {
  const Input& input;
  bool keyboard = true;
  int pad = kAnyPad;

  // With `held`, it need not have been pressed in this tick.
  bool hear(const MenuCommand& command, bool held = false) const {
    const auto anywhere = [&](Key key) { return key != Key::None && (held ? input.down(key) : input.pressed(key)); };
    const auto onOwnPad = [&](Key key) {
      if (pad == kAnyPad) return anywhere(key);
      return pad >= 0 && pad < kMaxPads && (held ? input.pad(pad).down(key) : input.pad(pad).pressed(key));
    };
    return (keyboard && std::ranges::any_of(command.keys, anywhere)) || std::ranges::any_of(command.padKeys, onOwnPad);
  }
  bool hearDirection(bool held) const {
    return std::ranges::any_of(kMenuDirections, [&](const MenuCommand& command) { return hear(command, held); });
  }
  int step(const MenuCommand& back, const MenuCommand& on, bool held) const {
    return static_cast<int>(hear(on, held)) - static_cast<int>(hear(back, held));
  }
};

void moveInMenu(HudMenu& menu, int index) {
  if (index == menu.selected()) return;
  menu.select(index);
  menu.onSelected.fire(index);
}

// A direction that is held stops at the end of the list.
void workMenuByKeys(HudMenu& menu, const MenuEars& ears, bool repeats) {
  if (const int step = ears.step(kMenuUp, kMenuDown, repeats)) moveInMenu(menu, MenuRows(menu).beside(step, !repeats));
  if (ears.hear(kMenuBack)) return menu.onBack.fire();
  const MenuRows rows(menu);
  if (rows.selected() < 0) return;
  HudMenuItem& item = rows.item(rows.selected());
  if (ears.hear(kMenuChoose)) return item.choose();
  if (const int step = ears.step(kMenuLeft, kMenuRight, repeats); step != 0 && item.adjustable())
    item.onAdjusted.fire(step);
}

// A pointer that lies still does not take the selection from the keys.
void workMenuByMouse(HudMenu& menu, const Input& input, bool moved) {
  const HudSync& sync = HudSync::of(menu);
  const std::optional<HudBox> box = sync.boxOf(menu);
  const Vec2 point = sync.toUnits(input.mousePosition());
  if (!box || !box->holds(point)) return;
  const MenuRows rows(menu);
  const bool clicked = input.pressed(Key::MouseLeft);
  if (input.wheel() != 0 && !clicked) return moveInMenu(menu, rows.beside(input.wheel() > 0 ? -1 : 1, false));

  const std::optional<MenuRows::Hit> hit = rows.hit(point - box->corner);
  if (!hit || !(moved || clicked)) return;
  moveInMenu(menu, hit->item);
  if (HudMenuItem& item = rows.item(hit->item); clicked)
    item.adjustable() ? item.onAdjusted.fire(hit->step) : item.choose();
}

}  // namespace

void MenuControls::run(World& world, std::span<const Ref<HudMenu>> menus) {
  const Input& input = world.input();
  const MenuEars all{input};
  const bool moved = std::exchange(mouse_, input.mousePosition()) != input.mousePosition();
  const bool pointed = (moved || input.pressed(Key::MouseLeft) || input.wheel() != 0) && !world.window().captureMouse;
  const bool steered = all.hearDirection(false);
  if (steered || !all.hearDirection(true)) heldTicks_ = -1;
  const bool repeats = repeatIsDue(world);
  const bool keyed = steered || repeats || all.hear(kMenuChoose) || all.hear(kMenuBack);
  if (!keyed && !pointed) return;

  for (const Ref<HudMenu>& menu : menus) {
    if (!menu || !menu->enabled() || !menu->shown()) continue;
    const MenuEars ears{input, menu->keyboard(), menu->pad()};
    if (steered) heldTicks_ = 0;
    if (pointed && ears.keyboard) workMenuByMouse(*menu, input, moved);
    if (keyed) workMenuByKeys(*menu, ears, repeats);
  }
}

bool MenuControls::repeatIsDue(const World& world) {
  if (heldTicks_ < 0) return false;
  if (++heldTicks_ < ticksIn(world, kMenuRepeatDelay)) return false;
  heldTicks_ -= ticksIn(world, kMenuRepeatGap);
  return true;
}

}  // namespace tercet::detail
