#pragma once

#include <tercet/core/result.h>

#include <string>

#include "core/shader_code.h"

namespace tercet::detail {

// Gives each input the location of the mesh attribute or vertex output with its semantic, as Direct3D would.
// glslang numbers them in the order of their declarations. This may throw a spirv_cross::CompilerError.
Result<void> matchSemantics(const std::string& name, ShaderCode& code);

}  // namespace tercet::detail
