#pragma once

#include "assets/model_data.h"
#include "import/gltf/container.h"

namespace tercet::detail {

// Reads the default scene of a .gltf or .glb whose other files are relative to `folder`. Throws a Refusal.
ModelData importGltf(ByteSpan bytes, const std::filesystem::path& folder);

}  // namespace tercet::detail
