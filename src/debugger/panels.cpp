#include "debugger/graphs/graph_panels.h"
#include "debugger/inspector/inspector_panel.h"
#include "debugger/panel.h"
#include "debugger/timeline_panel.h"
#include "debugger/wiring/wiring_panels.h"

namespace tercet::detail {

Panels makePanels(const DebuggerHost& host) {
  Panels panels;
  panels.push_back(makeInspectorPanel());
  addWiringPanels(panels);
  addGraphPanels(host, panels);
  if (host.time) panels.push_back(makeTimelinePanel(*host.time));
  return panels;
}

}  // namespace tercet::detail
