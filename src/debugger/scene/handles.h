#pragma once

#include <optional>

#include "debugger/scene/handle_drag.h"

namespace tercet::detail {

// The arrows, rings and knobs on the selection. They keep one size on the screen.
class Handles {
 public:
  HandleSettings settings;

  // In each frame. `pressed` and `held` are of the left button, in the view. True if a grip has the mouse.
  bool update(DebugContext& context, bool hovered, bool pressed, bool held);

  void letGo() { drag_.reset(); }

 private:
  std::optional<HandlePose> poseIn(const DebugContext& context) const;

  std::optional<HandleDrag> drag_;
};

}  // namespace tercet::detail
