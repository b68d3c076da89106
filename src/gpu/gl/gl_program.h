#pragma once

#include <epoxy/gl.h>
#include <tercet/core/result.h>

#include "core/shader_code.h"

namespace tercet::detail::gpu {

// Translates the stages to GLSL and links them.
Result<GLuint> linkGlProgram(const ShaderCode& code);

}  // namespace tercet::detail::gpu
