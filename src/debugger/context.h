#pragma once

#include <tercet/world/world.h>

#include <optional>

#include "debugger/host.h"
#include "debugger/scene_view.h"
#include "debugger/selection.h"
#include "debugger/status.h"

namespace tercet::detail {

// What the panels share. It lasts only for the call that is given it.
struct DebugContext {
  World& world;  // to be read; only submit() changes it, so that every change can be undone and is recorded
  Editor& editor;
  const DebuggerHost& host;
  Selection& selection;
  SceneView& view;
  Status& status;

  // Applies an edit at once, and shows its error or its notes. Empty if it was refused.
  std::optional<EditOutcome> submit(Command command, std::uint32_t gesture = 0) const;

  void pause() const {
    if (host.pause) host.pause();
  }
};

}  // namespace tercet::detail
