#include "debugger/inspector/inspector_panel.h"
#include "debugger/panel.h"
#include "debugger/timeline_panel.h"
#include "debugger/wiring/wiring_panels.h"

#include "debugger/graphs/graph_panels.h"

namespace tercet::detail {

Panels makePanels([[maybe_unused]] const DebuggerHost& host) {
  Panels panels;

  // The selected object and its wiring.
  panels.push_back(makeInspectorPanel());
  addWiringPanels(panels);

  // The spatial graph, the render graph and their costs.
  addGraphPanels(host, panels);

  // Time.
  if (host.time) panels.push_back(makeTimelinePanel(*host.time));

  return panels;
}

}  // namespace tercet::detail
