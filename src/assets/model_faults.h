// The rules that the rest of the engine relies on, checked once as data comes in.
#pragma once

#include "assets/model_data.h"

namespace tercet::detail {

// What is wrong with `part`, such as "has the index 9 but only 3 vertices", or nothing.
std::string faultIn(const MeshData& part);

// The same for a whole model, as a sentence.
std::string faultIn(const ModelData& model);

}  // namespace tercet::detail
