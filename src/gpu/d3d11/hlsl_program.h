#pragma once

#include <tercet/core/result.h>

#include <array>

#include "gpu/d3d11/hlsl_stage.h"

namespace tercet::detail::gpu {

inline constexpr const char* kHlslEntry = "tercetMain";

// The vertex stage reads VertexLayout::bits from these constants, and gives the attributes that a mesh lacks their
// default values. A stream with a stride of 0 would do that too, but Wine then misreads the attribute after it.
inline constexpr std::uint32_t kLayoutRegister = kConstantSlots;

// By ShaderStage. A stage that the code lacks has no source. A vertex input's semantic is TEXCOORD of its location.
using HlslProgram = std::array<HlslStage, kShaderStages>;

// Shader model 5.
Result<HlslProgram> translateToHlsl(const ShaderCode& code);

}  // namespace tercet::detail::gpu
