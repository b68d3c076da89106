#pragma once

#include <tercet/core/lens.h>
#include <tercet/frame/input_event.h>

#include <bitset>
#include <deque>
#include <optional>
#include <vector>

namespace tercet::detail {

// Gives each event to the game or to the debugger. A release always follows its press, so no key sticks in either.
// The debugger has no use for pads, so the game always has them.
class InputRouter {
 public:
  static constexpr Key kOpenKey = Key::F1, kPlayKey = Key::F2;

  // Leaves the game's in `events`.
  void route(std::vector<InputEvent>& events);
  std::deque<InputEvent>& forDebugger() { return forDebugger_; }

  bool open() const { return open_; }
  void setOpen(bool open);

  // While it is open and playing, the game has the keys, and the mouse within its view.
  bool playing() const { return playing_; }
  void setPlaying(bool playing) { playing_ = playing; }

  // Where the game's picture is shown, which is nowhere under the free camera, and whether the game holds the mouse.
  void setGameView(const std::optional<Viewport>& scene, bool capturesMouse);

  Vec2 pictureSize() const { return pictureSize_; }
  float pixelsPerPoint() const { return pixelsPerPoint_; }
  Vec2 mouse() const { return mouse_; }

 private:
  using Keys = std::bitset<512>;

  void take(const InputEvent& event);
  void press(const InputEvent& event);
  void moveMouse(InputEvent event);
  void releaseGameKeys();
  bool gameHasKeys() const { return !open_ || playing_; }
  bool gameHasMouse() const;

  bool open_ = false, playing_ = false, captured_ = false;
  Keys gameKeys_, debuggerKeys_;
  Vec2 pictureSize_{1280, 720}, mouse_{-1};
  float pixelsPerPoint_ = 1;
  std::optional<Viewport> scene_;
  std::vector<InputEvent> forGame_;
  std::deque<InputEvent> forDebugger_;
};

}  // namespace tercet::detail
