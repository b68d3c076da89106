#pragma once

#include <tercet/world/hud_elements.h>

#include <functional>
#include <vector>

namespace tercet {

// One row of the HudMenu that is its parent. A hidden one takes no room.
class HudMenuItem : public Node {
 public:
  Output<> onChosen;       // Enter, Space, a click, or a gamepad's lower face button
  Output<int> onAdjusted;  // of an adjustable one: -1 for left, and 1 for right or for being chosen

  HudMenuItem();

  const std::string& label() const { return label_; }
  void setLabel(std::string_view label);

  // Shown at the right, such as "80%" or the name of a key.
  const std::string& value() const { return value_; }
  void setValue(std::string_view value);

  // Its value has arrows, and it fires onAdjusted in place of onChosen.
  bool adjustable() const { return adjustable_; }
  void setAdjustable(bool adjustable);

  // One that is not is dim, and is passed over.
  bool enabled() const { return enabled_; }
  void setEnabled(bool enabled);

  // As the player would, whether or not the menu is shown. Nothing happens if it is not enabled.
  void choose();

  static void reflect(Class<HudMenuItem>& c);

 private:
  void noteChange();

  std::string label_, value_;
  bool adjustable_ = false, enabled_ = true;
};

// For HudMenu::setPad().
inline constexpr int kAnyPad = -2;

// How a HudMenu looks.
struct MenuStyle {
  float textSize = 26;
  float rowHeight = 48;
  float gap = 8;
  float radius = 8;  // of the rows' corners
  int maxRows = 0;   // with more items it scrolls; 0 for no limit
  Color textColor{0.85f, 0.87f, 0.9f};
  Color rowColor{0.005f, 0.007f, 0.012f, 0.75f};
  Color selectedTextColor{0.008f, 0.008f, 0.01f};
  Color selectedRowColor{1, 0.5f, 0.04f};
  std::string font{};

  bool operator==(const MenuStyle&) const = default;
};

// A column of items, worked by the arrow keys or W, A, S and D, by the mouse, and by gamepads. Every menu that is shown
// and enabled listens. A width of 0 stands for 360; its height is that of its rows.
class HudMenu : public HudElement {
 public:
  Output<int> onSelected;  // the player has moved to the item with this index
  Output<> onBack;         // Escape, or a gamepad's right face button

  HudMenu();

  // These spawn an item, named as its label, and connect the function to it.
  Ref<HudMenuItem> add(std::string_view label, std::function<void()> chosen = {});
  Ref<HudMenuItem> addSetting(std::string_view label, std::string_view value,
                              std::function<void(HudMenuItem& item, int step)> adjusted = {});

  // Its children that are items, hidden or not.
  std::vector<Ref<HudMenuItem>> items() const;

  // An index into items(), or -1 if none can be chosen. If the one asked for cannot, it is the next that can.
  int selected() const;
  void select(int index);

  // Turn it off while a dialog is over it, or while waiting for a key to bind.
  bool enabled() const { return enabled_; }
  void setEnabled(bool enabled) { change(enabled_, enabled); }

  // For a menu for each player: the pad that it listens to (or kAnyPad, or kNoPad), and whether to keys and mouse.
  int pad() const { return pad_; }
  void setPad(int number) { pad_ = number; }
  bool keyboard() const { return keyboard_; }
  void setKeyboard(bool listens) { keyboard_ = listens; }

  const MenuStyle& style() const { return style_; }
  void setStyle(const MenuStyle& style) { change(style_, style); }

  static void reflect(Class<HudMenu>& c);

 private:
  friend class detail::MenuRows;

  Vec2 boxSize() const override;
  void describe(detail::HudRecord& record) const override;

  MenuStyle style_;
  int selected_ = 0, firstRow_ = 0, pad_ = kAnyPad;
  bool enabled_ = true, keyboard_ = true;
};

}  // namespace tercet
