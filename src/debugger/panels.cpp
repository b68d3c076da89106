#include "debugger/panel.h"

namespace tercet::detail {

Panels makePanels([[maybe_unused]] const DebuggerHost& host) {
  Panels panels;

  // The selected object and its wiring.

  // The spatial graph, the render graph and their costs.

  // Time.

  return panels;
}

}  // namespace tercet::detail
