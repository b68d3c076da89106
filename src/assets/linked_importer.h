#pragma once

#include <tercet/assets/mesh_manager.h>

namespace tercet::detail {

// No module defines this. A program gets one of the two definitions in src/linking, by the CMake target that it links.
ModelImporter linkedImporter();

}  // namespace tercet::detail
