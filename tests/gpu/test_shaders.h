#pragma once

#include <string>

#include "core/shader_code.h"

namespace tercet::test {

// Each stage is HLSL with an entry point "main", which may use the struct Corner {position, color, uv}. A register is a
// slot, and AT(n) gives an input its location.
struct TestShaders {
  std::string pixel = "float4 main(Corner c) : SV_Target { return c.color; }";
  std::string vertex =
      "Corner main(AT(0) float3 p : TEXCOORD0, AT(3) float2 uv : TEXCOORD3, AT(5) float4 color : TEXCOORD5) {"
      "  Corner c = {float4(p, 1), color, uv}; return c; }";
  std::string geometry{};
};

// With glslang alone, so that a fault in the effects module cannot pass for one in a device.
detail::ShaderCode compileTestShaders(const TestShaders& shaders);

}  // namespace tercet::test
