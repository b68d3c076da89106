#pragma once

#include "debugger/panel.h"

namespace tercet::detail {

class DeliveryLog;

// What the two panels share. The deliveries' panel makes the log, and it is null while the debugger is closed.
using SharedDeliveryLog = std::shared_ptr<std::unique_ptr<DeliveryLog>>;

// The selected object's connections, in a list and as lines in the world, and its breakpoints.
std::unique_ptr<Panel> makeConnectionsPanel(SharedDeliveryLog log);

// The latest deliveries and their causes. It pauses the game at a breakpoint.
std::unique_ptr<Panel> makeDeliveriesPanel(SharedDeliveryLog log);

// Both of them.
void addWiringPanels(Panels& panels);

}  // namespace tercet::detail
