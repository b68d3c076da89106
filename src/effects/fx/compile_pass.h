// One pass of an effect file, joined to the engine and compiled to valid SPIR-V.
#pragma once

#include <tercet/core/result.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/shader_code.h"
#include "effects/fx/effect_file.h"

namespace tercet::detail::fx {

// Makes a variable a static, which each stage that reaches it fills first.
struct Fill {
  std::string statements{};      // such as "gWorld = tercetWorld();"; values convert as in HLSL
  bool startsAsUniform = false;  // it is a uniform too, which is copied into it before the statements

  // For an array: an expression of `int tercetIndex` that gives one element. `statements` then run only if the array
  // is written or used whole, and if they are empty it is filled from this.
  std::string element{};
};

// All of it is HLSL. It sees the prelude, the file's variables, and these statics, which cost nothing unless reached:
//   uint tercetInstance     in every stage
//   uint tercetVertexNumber
//   float3 tercetPosition, tercetNormal;  float2 tercetUv0, tercetUv1
//   float4 tercetTangent, tercetColor, tercetDeformAddresses     the mesh's attributes, in the vertex stage
struct Glue {
  // It has a scope of its own, the macros and the built-in includes of ReadOptions, and none of the file's macros or
  // functions. So it may include "tercet.hlsli" whatever the file declares. Its globals are static or the engine's.
  std::string prelude{};

  std::map<std::size_t, Fill> fills{};  // by variable; the rest are uniforms

  // For each of Pass::inputs, and "SV_INSTANCEID0": a scalar or a vector. What it lacks of the declared type is taken
  // from (0, 0, 0, 1). For an empty result, or with no function, meshInput() is used.
  std::function<std::string(const std::string& semantic)> input{};

  // For a pass with no vertex shader: a float4 in Direct3D's clip space. The pixel shader's inputs come from `input`.
  std::string stockPosition = "float4(tercetPosition, 1)";

  // Statements that may change `float4 tercetOutput`, the first colour, or discard. The alpha test goes here.
  std::string afterPixel{};

  // Clip z becomes w - z on its way to the rasterizer, and the depth that a pixel shader reads or writes becomes 1 - z.
  bool reverseDepth = false;
};

// The attribute that goes by `semantic`, or a sensible value if a mesh has none such.
std::string meshInput(const std::string& semantic);

struct Uniform {
  std::size_t variable = 0;
  std::uint32_t offset = 0;  // bytes; writeNumbers() lays out what follows
};

// A texture with the sampler that reads it. In the SPIR-V it is one sampled image, whose binding is the slot.
struct TextureSlot {
  std::optional<std::size_t> texture{};  // a variable; none for a Direct3D 9 sampler that names no texture
  std::optional<std::size_t> sampler{};  // a variable; none for Load() and GetDimensions()
  std::uint32_t textureElement = 0, samplerElement = 0;
  TextureKind kind = TextureKind::Flat;  // never Row
  bool compares = false;                 // SampleCmp()
};

struct CompiledPass {
  ShaderCode code{};  // linked: locations and bindings are set, and up to four colours are written

  // All stages share one block, at kMaterialConstantsSlot.
  std::uint32_t constantBytes = 0;
  std::vector<Uniform> uniforms{};

  std::vector<TextureSlot> textures{};  // by slot
  bool discards = false;
};

// Any thread may call it. Stages are kept on disk by their content; see stage_cache.h.
Result<CompiledPass> compilePass(const EffectFile& file, std::size_t technique, std::size_t pass, const Glue& glue);

}  // namespace tercet::detail::fx
