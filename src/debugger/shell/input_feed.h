#pragma once

#include <imgui.h>
#include <tercet/frame/input_event.h>

#include <deque>

namespace tercet::detail {

// ImGui sees only the state of the keys in each frame, so this gives it one change at a time. However many events
// arrive at once, it then does what it would have done had they come slowly.
class InputFeed {
 public:
  static void mapKeys(ImGuiIO& io);

  // Before each of ImGui's frames. It takes from the front of `events`, or waits for the last change to settle.
  void feed(std::deque<InputEvent>& events, ImGuiIO& io);

  void releaseAll(ImGuiIO& io);

 private:
  // A click takes this many frames to open a popup, lay it out and focus its field.
  static constexpr int kSettlingFrames = 3;

  int quietFrames_ = 0;
};

}  // namespace tercet::detail
