#pragma once

#include "debugger/panel.h"
#include "debugger/scene/scene_editor.h"
#include "debugger/shell/input_router.h"
#include "debugger/shell/layout.h"
#include "debugger/shell/save_dialog.h"
#include "debugger/shell/ui_context.h"

namespace tercet::detail {

// The debugger's window: the tool bar, the view, and the panels around it.
class Shell {
 public:
  Shell(const DebuggerHost& host, InputRouter& router);
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  // It lasts until the next call.
  const UiFrame& frame(World& world, Editor& editor, float seconds);
  void afterTick();

  // Sets `out` to the last frame with a progress bar over it. False if the user cancels.
  bool progress(const std::string& what, float share, UiFrame& out);

  // Drops every Ref. The next frame() may bring another world.
  void leaveWorld();
  void close();

  Selection& selection() { return selection_; }
  const SceneView& view() const { return view_; }
  const Status& status() const { return status_; }
  UiContext& ui() { return ui_; }

 private:
  void enterWorld(World& world, Editor& editor);
  void drawWindow(DebugContext& context);
  void drawView(DebugContext& context);
  void drawDock(DebugContext& context, Dock dock, const Area& area);
  void drawTimeline(DebugContext& context);
  bool hasPanel(Dock dock) const;

  // In tool_bar.cpp.
  void drawToolBar(DebugContext& context);
  void drawToolBarEnd(DebugContext& context);
  void readShortcuts(DebugContext& context);

  const DebuggerHost& host_;
  InputRouter& router_;
  UiContext ui_;
  Layout layout_;
  Selection selection_;
  std::vector<ObjectId> selectedBefore_;  // while there is no world
  SceneView view_;
  Status status_;
  SceneEditor scene_;
  SaveDialog saving_;
  Panels panels_;
  std::optional<DebugContext> context_;  // while the panels have begun
  bool wantsHelp_ = false;
  UiFrame frame_;
};

}  // namespace tercet::detail
