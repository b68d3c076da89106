#pragma once

#include <imgui_internal.h>

#include "debugger/context.h"
#include "edits/editor.h"

namespace tercet::detail {

// Submits what widgets change, so that all that one does while it is held is a single step to undo.
class WidgetEdits {
 public:
  // Before any widget of the frame.
  void beginFrame() {
    if (ImGui::GetActiveID() != held_) held_ = 0;
  }

  bool submit(const DebugContext& context, Command command) {
    const ImGuiID active = ImGui::GetActiveID();
    if (std::exchange(held_, active) != active || active == 0) gesture_ = context.editor.newGesture();
    return context.submit(std::move(command), gesture_).has_value();
  }

 private:
  ImGuiID held_ = 0;
  std::uint32_t gesture_ = 0;
};

}  // namespace tercet::detail
