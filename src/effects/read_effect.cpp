#include "effects/read_effect.h"

#include "effects/builtin_shaders.h"
#include "effects/plain_hlsl.h"

namespace tercet::detail {

Result<std::shared_ptr<ShaderFamily>> readEffect(EffectText text, const EffectSettings& settings,
                                                 std::vector<std::filesystem::path>&) {
  auto family =
      std::make_shared<ShaderFamily>(text.name, plainHlsl(text.name, std::move(text.text), settings.options.macros));
  if (const Result<void> compiled = family->compileAll(); !compiled) return compiled.error();
  return family;
}

std::shared_ptr<ShaderFamily> builtInEffect(const std::string& name) {
  return std::make_shared<ShaderFamily>(name, std::string(builtinShader(name + ".hlsl")));
}

}  // namespace tercet::detail
