#include "gpu/test_shaders.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <tercet/core/result.h>

#include <spirv-tools/optimizer.hpp>

namespace tercet::test {
namespace {

const std::string kCorner =
    "#define AT(n) [[vk::location(n)]]\n"
    "struct Corner { float4 position : SV_Position; AT(0) float4 color : TEXCOORD0; AT(1) float2 uv : TEXCOORD1; };\n";

std::vector<std::uint32_t> toSpirv(EShLanguage stage, const std::string& body) {
  constexpr auto kRules =
      static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslDX9Compatible);
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();
  if (body.empty()) return {};
  const std::string source = kCorner + body;
  const char* text = source.c_str();
  glslang::TShader shader(stage);
  shader.setStrings(&text, 1);
  shader.setEntryPoint("main");
  shader.setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapLocations(true);
  if (!shader.parse(GetDefaultResources(), 100, false, kRules)) fail(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(kRules) || !program.mapIO()) fail(program.getInfoLog());

  std::vector<std::uint32_t> words;
  glslang::SpvOptions options;
  options.disableOptimizer = true;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words, &options);
  spvtools::ValidatorOptions lenient;
  lenient.SetBeforeHlslLegalization(true);
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  optimizer.RegisterLegalizationPasses();
  if (!optimizer.Run(words.data(), words.size(), &words, lenient, false)) fail("a test's shader is not valid");
  return words;
}

}  // namespace

detail::ShaderCode compileTestShaders(const TestShaders& shaders) {
  return {.vertex = toSpirv(EShLangVertex, shaders.vertex),
          .pixel = toSpirv(EShLangFragment, shaders.pixel),
          .geometry = toSpirv(EShLangGeometry, shaders.geometry)};
}

}  // namespace tercet::test
