#pragma once

#include <nlohmann/json_fwd.hpp>

#include "import/import_limits.h"

namespace tercet::detail {

// tinygltf takes a value of the wrong type as absent, wraps large integers and checks few references. This refuses
// all three, and removes every property that the importer does not read, so that tinygltf sees only checked values.
// It also settles the version and the extensions.
void conformToGltfSchema(nlohmann::json& root, Warnings& warnings);

}  // namespace tercet::detail
