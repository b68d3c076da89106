// The only door to glslang.
#pragma once

#include <tercet/core/result.h>

#include <string>

#include "core/shader_code.h"

namespace tercet::detail {

// The text of "world.hlsli", which says what kinds of light and air one world has.
struct WorldHlsl {
  std::string_view text{};
  bool included = false;  // set by compiling
};

// Compiles vertexMain and pixelMain to valid SPIR-V. `preamble` goes before the source without shifting its lines.
Result<ShaderCode> compileHlsl(const std::string& name, const std::string& source, const std::string& preamble,
                               WorldHlsl& world);

}  // namespace tercet::detail
