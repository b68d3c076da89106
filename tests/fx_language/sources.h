// Effects from text, for the tests of the language.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "effects/fx/compile_pass.h"

namespace tercet::test {

namespace fx = detail::fx;

// Shaders named v and p, and a technique of them.
inline const std::string kPlainShaders =
    "float4 v(float4 at : POSITION) : POSITION { return at; }\nfloat4 p() : COLOR { return 1; }\n";
inline const std::string kPlainTechnique =
    "technique T { pass P { VertexShader = compile vs_3_0 v(); PixelShader = compile ps_3_0 p(); } }\n";

inline Result<fx::EffectFile> readText(const std::string& text, const fx::ReadOptions& options = {}) {
  return fx::readEffect({"test.fx", text}, options);
}

// The first mistake in reading it and compiling every pass; empty if there is none.
inline std::string mistakeIn(const std::string& text, const fx::ReadOptions& options = {}) {
  const Result<fx::EffectFile> file = readText(text, options);
  if (!file) return file.error().message();
  for (std::size_t technique = 0; technique < file.value().techniques.size(); ++technique) {
    for (std::size_t pass = 0; pass < file.value().techniques[technique].passes.size(); ++pass) {
      const Result<fx::CompiledPass> compiled = fx::compilePass(file.value(), technique, pass, {});
      if (!compiled) return compiled.error().message();
    }
  }
  return "";
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace tercet::test
