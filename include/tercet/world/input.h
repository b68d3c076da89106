#pragma once

#include <tercet/frame/input_event.h>

#include <bitset>
#include <vector>

namespace tercet {

namespace detail {
class Simulation;
}

// The keyboard and mouse as this tick sees them. Each press is seen by exactly one tick, however short it was:
// a second press of a key within one tick waits for the next.
class Input {
 public:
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

 private:
  friend class detail::Simulation;
  using Keys = std::bitset<512>;

  static bool has(const Keys& keys, Key key) {
    return static_cast<std::size_t>(key) < keys.size() && keys[static_cast<std::size_t>(key)];
  }

  // Takes this tick's events from the front of `events`.
  void advance(std::vector<InputEvent>& events);
  bool apply(const InputEvent& event);

  Keys held_, pressed_, released_;
  Vec2 mousePosition_{0}, mouseDelta_{0}, pictureSize_{1};
  float wheel_ = 0;
  bool quit_ = false;
};

}  // namespace tercet
