#pragma once

#include "assets/model_data.h"

namespace tercet::detail {

// Reads a model file of any format that the engine knows. This is the engine's ModelImporter.
// What it returns has passed faultIn().
Result<ModelData> importModel(const std::filesystem::path& file);

}  // namespace tercet::detail
