#pragma once

#include <array>
#include <atomic>

#include "frame/ui/ui_frame.h"

namespace tercet::detail {

// Hands the debugger's frames to the renderer, which sees only the newest. Neither side ever waits here.
class UiMailbox {
 public:
  // Simulation: begin() gives an old frame, for its memory. Set all of it, then send() it.
  UiFrame& begin() { return frames_[filling_]; }
  void send();

  // Whether a frame has been sent and not yet seen by latest().
  bool waiting() const { return (between_.load() & kFresh) != 0; }

  // Renderer: the frame sent last, or a closed one. It is valid until the next call.
  const UiFrame& latest();

 private:
  static constexpr unsigned kFresh = 4;

  std::array<UiFrame, 3> frames_;
  unsigned filling_ = 0, showing_ = 1;
  std::atomic<unsigned> between_ = 2;
};

}  // namespace tercet::detail
