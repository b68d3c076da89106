#pragma once

#include <tercet/frame/input_event.h>
#include <windows.h>

#include <bitset>
#include <optional>
#include <vector>

namespace tercet::detail {

// Turns a window's keyboard and mouse messages into events.
class Win32Input {
 public:
  // Whether the message was one of those, and needs nothing more done.
  bool take(HWND window, UINT message, WPARAM word, LPARAM data);

  void releaseAll();

  // Windows sends no release for one of two shift keys held together.
  void releaseStuckKeys();

  std::vector<InputEvent> events;  // for the window to send and clear
  bool typing = false;
  bool relative = false;  // the pointer is captured, so motion comes from the mouse itself

 private:
  void setKey(Key key, bool down);
  void takeKey(HWND window, WPARAM virtualKey, LPARAM data, bool down);
  void takeButton(HWND window, Key button, LPARAM position, bool down);
  void takeCharacter(char32_t unit);
  void takeRawMotion(LPARAM handle);
  void moveTo(LPARAM position);
  bool held(Key key) const { return held_[static_cast<std::size_t>(key)]; }

  std::bitset<static_cast<std::size_t>(Key::MouseForward) + 1> held_;
  std::optional<Vec2> pointer_, absoluteMouse_;
  char32_t highSurrogate_ = 0;
};

}  // namespace tercet::detail
