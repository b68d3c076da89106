#include "effects/fx/spirv_compiler.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <mutex>
#include <spirv-tools/optimizer.hpp>

#include "core/text.h"

namespace tercet::detail::fx {
namespace {

constexpr int kRevision = 1;  // of what is done here and in spirv_module.cpp

// From "'subject' : fault".
std::string reworded(std::string_view message) {
  // A name at the end has its symbol's number after it.
  const std::size_t number = message.find_last_not_of("0123456789");
  if (number != message.npos && message[number] == '_') message = message.substr(0, number);
  const std::size_t quote = message.find("' : ");
  if (!message.starts_with('\'') || quote == message.npos) return std::string(message);
  const std::string_view subject = message.substr(1, quote - 1), fault = message.substr(quote + 4);
  if (fault == "Expected")
    return fmt::format("expected {}", subject.starts_with("loop") ? "a loop round this" : subject);
  return subject.empty() ? std::string(fault) : fmt::format("{}: {}", subject, fault);
}

// Takes the first error out of a log of lines such as "ERROR: 0:12: 'x' : unknown variable".
Failure failureFromLog(const StageText& source, std::string_view log) {
  if (const std::size_t at = log.find("ERROR: "); at != log.npos) log.remove_prefix(at + 7);
  log = log.substr(0, log.find('\n'));
  std::size_t line = 0;
  if (log.starts_with("0:")) {
    std::from_chars(log.data() + 2, log.data() + log.size(), line);
    log.remove_prefix(log.find(' ') + 1);
  }
  return {line >= 1 && line <= source.lines.size() ? source.lines[line - 1] : source.lines[0], reworded(trimmed(log))};
}

Words translate(Stage stage, const StageText& source) {
  // glslang keeps process-wide tables, so threads take turns.
  static std::mutex tables;
  const std::lock_guard lock(tables);
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();

  constexpr auto kRules =
      static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslLegalization);
  const EShLanguage language = stage == Stage::Vertex  ? EShLangVertex
                               : stage == Stage::Pixel ? EShLangFragment
                                                       : EShLangGeometry;
  const char* text = source.text.c_str();
  glslang::TShader shader(language);
  shader.setStrings(&text, 1);
  shader.setEntryPoint("fx_main");
  shader.setEnvInput(glslang::EShSourceHlsl, language, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setDxPositionW(true);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (!shader.parse(GetDefaultResources(), 100, false, kRules)) throw failureFromLog(source, shader.getInfoLog());

  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(kRules) || !program.mapIO()) throw failureFromLog(source, program.getInfoLog());
  Words words;
  glslang::SpvOptions options;
  options.disableOptimizer = true;
  glslang::GlslangToSpv(*program.getIntermediate(language), words, &options);
  return words;
}

}  // namespace

// glslang's output for HLSL is only legal after these passes, and it reports success for some that never is.
Words compileStage(Stage stage, const StageText& source) {
  Words words = translate(stage, source);
  correctRemainders(words);

  std::string complaint;
  const auto keep = [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) {
    complaint = text;
  };
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  spvtools::SpirvTools validator(SPV_ENV_VULKAN_1_0);
  optimizer.SetMessageConsumer(keep);
  validator.SetMessageConsumer(keep);
  spvtools::ValidatorOptions lenient;
  lenient.SetBeforeHlslLegalization(true);
  optimizer.RegisterLegalizationPasses();
  if (optimizer.Run(words.data(), words.size(), &words, lenient, false)) {
    if (!combineTextures(words))
      throw Failure{source.lines[0], "which texture is read here cannot be chosen as the shader runs"};
    if (validator.Validate(words)) return words;
  }
  const bool ofStage = complaint.find("execution model") != complaint.npos || complaint.find("Bias") != complaint.npos;
  if (ofStage && stage != Stage::Pixel)
    throw Failure{source.lines[0], "only a pixel shader can discard, take derivatives or sample with a bias"};
  throw Failure{source.lines[0],
                "compiles to a shader that is not valid: " + complaint.substr(0, complaint.find('\n'))};
}

std::string compilerVersion() {
  const glslang::Version version = glslang::GetVersion();
  return fmt::format("{} {}.{}.{} {}", kRevision, version.major, version.minor, version.patch,
                     spvSoftwareVersionString());
}

}  // namespace tercet::detail::fx
