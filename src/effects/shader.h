#pragma once

#include <tercet/core/result.h>

#include <string>
#include <vector>

#include "core/shader_code.h"

namespace tercet::detail {

// Compiled code, and where it expects a material's values.
struct Shader {
  struct Variable {
    std::string name;
    std::uint32_t offset = 0;  // bytes into the material's constants
    std::uint32_t floats = 0;  // 1 to 4
  };

  std::string name;
  ShaderCode code;
  std::uint32_t constantBytes = 0;
  std::vector<Variable> variables;
  std::vector<std::string> textures;  // by slot
  bool discards = false;              // some pixels, so its shadow needs the pixel shader too

  // Moves every resource in `code` to its slot, which both stages share, and notes what was found.
  static Result<Shader> link(std::string name, ShaderCode code);

  // For shadows: the same depth and the same discards, with none of the work that goes into the colour.
  ShaderCode depthOnly() const;
};

}  // namespace tercet::detail
