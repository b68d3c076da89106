#pragma once

#include <tercet/world/world.h>

#include "frame/reports/reports.h"

namespace tercet::detail {

// What the simulation's structures hold. It visits pages and looks, and no object.
MemoryReport measureWorld(World& world);

}  // namespace tercet::detail
