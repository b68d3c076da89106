#pragma once

#include "effects/shader_source.h"

namespace tercet::detail {

// HLSL with the functions vertexMain and pixelMain, and no technique.
std::unique_ptr<ShaderSource> plainHlsl(std::string name, std::string text,
                                        std::map<std::string, std::string> macros = {});

}  // namespace tercet::detail
