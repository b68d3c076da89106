#pragma once

#include <tercet/assets/material.h>

#include <vector>

#include "effects/shader.h"

namespace tercet::detail {

// The shader's global variables, filled by name from the mesh's variables, the material's, or else the material's
// own fields. One that none of them names is zero.
std::vector<float> materialConstants(const Shader& shader, const Material& material,
                                     const ShaderVariables& meshVariables);

}  // namespace tercet::detail
