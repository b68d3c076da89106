// Any bytes must be refused, or give passes that compile or are refused. Seeds are in seeds/fx.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/text.h"
#include "effects/fx/compile_pass.h"

namespace {

using namespace tercet;
using namespace tercet::detail;

// A file may have a thousand passes, and each takes milliseconds.
constexpr std::size_t kMostTechniques = 2, kMostPasses = 2;

void layOutDefaults(const fx::EffectFile& file, const fx::CompiledPass& pass) {
  std::vector<std::byte> block(pass.constantBytes);
  for (const fx::Uniform& uniform : pass.uniforms) {
    const fx::Variable& variable = file.variables.at(uniform.variable);
    if (uniform.offset + variable.type.registers() * fx::kRegisterBytes > block.size())
      fail("a uniform is outside its block");
    if (variable.value.size() != variable.type.numbers()) fail("a default has the wrong size");
    fx::writeNumbers(variable.type, variable.value, std::span(block).subspan(uniform.offset));
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  static char noCache[] = "TERCET_SHADER_CACHE=off";
  return putenv(noCache);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Result<std::string> text = decodeText(std::as_bytes(std::span(data, size)), "fuzz.fx");
  if (!text) return 0;
  const fx::SourceText source{"fuzz.fx", text.value()};

  // The disk is never read: a file can include only itself, and only a short one, so that each run is quick.
  const auto include = [&](const std::string&, const std::string& written) -> Result<fx::SourceText> {
    if (written == source.name && size < 1024) return source;
    return Error{written, "no such file"};
  };
  const Result<fx::EffectFile> file = fx::readEffect(source, {.include = include});
  if (!file) return 0;

  const std::vector<fx::Technique>& techniques = file.value().techniques;
  for (std::size_t technique = 0; technique < std::min(techniques.size(), kMostTechniques); ++technique) {
    for (std::size_t pass = 0; pass < std::min(techniques[technique].passes.size(), kMostPasses); ++pass) {
      const Result<fx::CompiledPass> compiled = compilePass(file.value(), technique, pass, {.reverseDepth = true});
      if (compiled) layOutDefaults(file.value(), compiled.value());
    }
  }
  return 0;
}
