#pragma once

#include "assets/model_data.h"

namespace tercet::detail {

// Welds equal vertices, drops unused ones, orders triangles and vertices for the GPU, and makes detail levels afresh.
// No surface changes. `model` has passed faultIn().
void optimizeModel(ModelData& model);

}  // namespace tercet::detail
