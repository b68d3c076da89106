#pragma once

#include "debugger/panel.h"

namespace tercet::detail {

// The selected object: its name, its properties, its look and its inputs.
std::unique_ptr<Panel> makeInspectorPanel();

}  // namespace tercet::detail
