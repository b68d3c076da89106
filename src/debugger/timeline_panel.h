#pragma once

#include "debugger/panel.h"

namespace tercet::detail {

// Pause, step, speed, and a bar on which to pick any tick that the game has seen.
std::unique_ptr<Panel> makeTimelinePanel(TimeControl& time);

}  // namespace tercet::detail
