#pragma once

#include <memory>
#include <vector>

#include "debugger/context.h"

namespace tercet::detail {

enum class Dock : std::uint8_t {
  Left,      // a tab beside the scene tree
  Right,     // a tab beside the inspector
  Bottom,    // a tab below the view
  Timeline,  // one row of widgets across the foot of the window
};

// One part of the debugger's window. Panels are made when it is first opened, and are called only while it is open.
// ImGui may be used in draw() and drawAlways() alone. They may run several times between two ticks, or not at all.
class Panel {
 public:
  // `title` is a literal.
  Panel(const char* title, Dock dock) : title_(title), dock_(dock) {}
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  virtual ~Panel() = default;

  const char* title() const { return title_; }
  Dock dock() const { return dock_; }

  // Fills the current ImGui window, which scrolls. Called only while its tab is in front.
  virtual void draw(DebugContext& context) = 0;

  // Called in front or not, before any draw(): for lines in the world and for shortcuts. It makes no widgets.
  virtual void drawAlways(DebugContext& /*context*/) {}

  virtual void afterTick(DebugContext& /*context*/) {}

  // These come in pairs: when the debugger opens and closes, and also when a rewind replaces the world while it is
  // open. end() must take its hooks out of the world and drop every Ref, since the world may be about to go.
  virtual void begin(DebugContext& /*context*/) {}
  virtual void end(DebugContext& /*context*/) {}

 private:
  const char* title_;
  Dock dock_;
};

using Panels = std::vector<std::unique_ptr<Panel>>;

// Every panel but the scene's own, in the order of their tabs.
Panels makePanels(const DebuggerHost& host);

}  // namespace tercet::detail
