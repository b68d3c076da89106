#pragma once

#include <tercet/frame/input_event.h>

#include <array>
#include <bitset>
#include <string>
#include <vector>

namespace tercet {

namespace detail {
class ActionTable;
class LiveInput;
class Simulation;
struct WorldState;
}  // namespace detail

// One gamepad as this tick sees it. A trigger, or a stick in one direction, is pressed once it is half way there, and
// released when it is back within a third. A pad that is unplugged releases all that it held.
class Pad {
 public:
  bool plugged() const { return plugged_; }
  PadStyle style() const { return style_; }

  // As in Input.
  bool down(Key key) const { return ((held_ | pressed_) & bit(key)) != 0; }
  bool pressed(Key key) const { return (pressed_ & bit(key)) != 0; }
  bool released(Key key) const { return (released_ & bit(key)) != 0; }

  // From 0 to 1, with no dead zone.
  float amount(Key key) const;

  // From -1 to 1, with +x to the right and +y up, and no dead zone.
  Vec2 stick(Stick stick) const;

 private:
  friend class Input;
  friend class detail::ActionTable;
  friend class detail::LiveInput;

  static constexpr std::size_t kKeys = 25;
  static std::size_t index(Key key) { return static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::PadA); }
  static std::uint32_t bit(Key key) { return onPad(key) ? 1u << index(key) : 0; }

  // False, with nothing changed, for an event that must wait for the next tick.
  bool apply(const InputEvent& event);
  bool set(Key key, float amount);

  std::array<float, kKeys> amounts_{};
  std::uint32_t held_ = 0, pressed_ = 0, released_ = 0;
  PadStyle style_ = PadStyle::Xbox;
  bool plugged_ = false;
};

// The keyboard, the mouse and the pads as this tick sees them. Each press is seen by exactly one tick, however short it
// was: a second press of a key within one tick waits for the next. Asking here for a pad's key asks every pad.
class Input {
 public:
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  // Held now, or pressed since the last tick.
  bool down(Key key) const { return has(held_, key) || pressed(key); }
  bool pressed(Key key) const { return has(pressed_, key); }
  bool released(Key key) const { return has(released_, key); }

  // -1, 0 or 1.
  float axis(Key negative, Key positive) const {
    return (down(positive) ? 1.0f : 0.0f) - (down(negative) ? 1.0f : 0.0f);
  }

  // In pixels from the top left corner of the picture.
  Vec2 mousePosition() const { return mousePosition_; }
  Vec2 mouseDelta() const { return mouseDelta_; }

  // Notches since the last tick; positive is away from the player.
  float wheel() const { return wheel_; }

  // In pixels, which on a high-DPI display are more than the window's points.
  Vec2 pictureSize() const { return pictureSize_; }

  // From 0 up to kMaxPads, plugged in or not.
  const Pad& pad(int number) const;

  // For the player to read, such as "Left Shift". It follows the keyboard's layout: Key::W is "Z" in France.
  std::string label(Key key, PadStyle style = PadStyle::Xbox) const;

 private:
  friend class detail::ActionTable;
  friend class detail::LiveInput;
  friend class detail::Simulation;
  friend struct detail::WorldState;
  Input() = default;
  using Keys = std::bitset<512>;

  static bool has(const Keys& keys, Key key) {
    return static_cast<std::size_t>(key) < keys.size() && keys[static_cast<std::size_t>(key)];
  }

  // Takes this tick's events from the front of `events`.
  void advance(std::vector<InputEvent>& events);
  bool apply(const InputEvent& event);
  void gatherPads();

  Keys held_, pressed_, released_;
  std::array<Pad, kMaxPads> pads_{};
  std::array<char32_t, 128> labels_{};  // by key; 0 for what a US keyboard has
  Vec2 mousePosition_{0}, mouseDelta_{0}, pictureSize_{1};
  float wheel_ = 0;
  bool quit_ = false;
};

}  // namespace tercet
