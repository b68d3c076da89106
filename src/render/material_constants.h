#pragma once

#include <tercet/assets/material.h>

#include <vector>

#include "effects/shader.h"

namespace tercet::detail {

// All that a shader's variables and textures are filled from.
struct MaterialInputs {
  const Material& material;
  const ShaderVariables& meshVariables;
  std::span<const std::optional<ParameterValue>> userSemantics{};  // by number
  bool standInMaterial = false;
  bool encodeColors = false;  // to sRGB
};

// What the material's parameters or the game's semantics give, if it fits; or null.
const ParameterValue* givenValue(const Shader::Source& source, const ParameterType& type, const MaterialInputs& inputs);

// The shader's block of constants. Each variable is the first there is of: the material's parameter, the game's
// semantic, the mesh's variable, the material's variable, the material's own field, its default, and zero.
std::vector<std::byte> materialConstants(const Shader& shader, const MaterialInputs& inputs);

// Writes those again that come from the game's semantics. It allocates nothing.
void updateUserSemantics(const Shader& shader, const MaterialInputs& inputs, std::span<std::byte> constants);

}  // namespace tercet::detail
