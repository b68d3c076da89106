// One stage of a shader, translated from SPIR-V to HLSL but still without its entry point.
#pragma once

#include <span>

#include "core/shader_code.h"

namespace tercet::detail::gpu {

enum class ShaderStage : std::uint8_t { Vertex, Geometry, Pixel };
inline constexpr std::size_t kShaderStages = 3;

// Which of the device's slots each of a stage's t and s registers takes. Buffers follow the textures, at a fixed place.
struct RegisterSlots {
  std::vector<std::uint32_t> textures{}, samplers{};
};
inline constexpr std::uint32_t kTextureRegisters = 32, kSamplerRegisters = 16;

// One location that a stage reads or writes.
struct Varying {
  std::uint32_t location = 0;
  std::string variable{}, element{};  // such as "input2" and "[1]"; a geometry stage's vertex number goes between them
  std::string scalar{};               // float, int or uint
  std::uint32_t width = 4;
  std::string interpolation{};  // modifiers, each followed by a space
};

struct GeometryShape {
  std::string input{}, output{};  // such as "triangle" and "TriangleStream"
  std::uint32_t inputVertices = 0, mostVertices = 0, instances = 1;
};

struct HlslStage {
  std::string source{};
  RegisterSlots slots{};
  std::vector<Varying> inputs{}, outputs{};

  // The system values that it uses, by SPIRV-Cross's names: gl_Position, gl_FragCoord and so on. A geometry stage's
  // input positions are gl_PositionIn.
  std::vector<std::string> builtIns{};
  GeometryShape shape{};
};

// Throws spirv_cross::CompilerError.
HlslStage translateStage(ShaderStage stage, std::span<const std::uint32_t> words);

}  // namespace tercet::detail::gpu
