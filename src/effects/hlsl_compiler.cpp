#include "effects/hlsl_compiler.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <charconv>
#include <mutex>
#include <spirv-tools/optimizer.hpp>

#include "core/text.h"
#include "effects/builtin_shaders.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kMaxSourceBytes = 1 << 20;
constexpr int kMaxNesting = 128;  // glslang's parser recurses

// The user's source goes by this name inside glslang, so that a log line can be taken apart whatever the file is
// called.
constexpr const char* kSourceName = "effect";

class EngineIncluder final : public glslang::TShader::Includer {
 public:
  IncludeResult* includeSystem(const char* name, const char*, std::size_t) override {
    return sameIgnoringCase(name, header_.headerName) ? &header_ : nullptr;
  }
  void releaseInclude(IncludeResult*) override {}

 private:
  IncludeResult header_{"tercet.hlsli", kTercetHlsli.data(), kTercetHlsli.size(), nullptr};
};

// Takes the first error out of a log of lines such as "ERROR: effect:12: 'x' : unknown variable".
Error errorFromLog(const std::string& name, std::string_view log) {
  if (const std::size_t at = log.find("ERROR: "); at != std::string_view::npos) log.remove_prefix(at + 7);
  log = log.substr(0, log.find('\n'));
  Error error{name};
  if (log.starts_with(fmt::format("{}:", kSourceName))) {
    log.remove_prefix(log.find(':') + 1);
    std::from_chars(log.data(), log.data() + log.size(), error.line);
    log.remove_prefix(log.find(' ') + 1);
  }
  error.cause = log.substr(0, log.find_last_not_of(' ') + 1);
  return error;
}

Result<void> checkLimits(const std::string& name, const std::string& source) {
  if (source.size() > kMaxSourceBytes) return Error{name, "is longer than the limit of 1 MiB"};
  int line = 1, depth = 0;
  for (const char c : source) {
    line += c == '\n';
    depth = std::max(0, depth + (c == '(' || c == '{' || c == '[') - (c == ')' || c == '}' || c == ']'));
    if (depth > kMaxNesting) return Error{name, fmt::format("brackets nest deeper than {}", kMaxNesting), line};
  }
  return {};
}

// glslang's output for HLSL is only legal after these passes, and it reports success for some that never is.
Result<std::vector<std::uint32_t>> legalize(const std::string& name, std::vector<std::uint32_t> words) {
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
  if (optimizer.Run(words.data(), words.size(), &words, lenient, false) && validator.Validate(words)) return words;
  return Error{name, "compiles to a shader that is not valid: " + complaint.substr(0, complaint.find('\n'))};
}

Result<std::vector<std::uint32_t>> compileStage(EShLanguage stage, const char* entry, const std::string& name,
                                                const std::string& source, const std::string& preamble) {
  constexpr auto kRules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl |
                                                   EShMsgHlslDX9Compatible | EShMsgHlslLegalization);
  const char* text = source.c_str();
  const int length = static_cast<int>(source.size());
  glslang::TShader shader(stage);
  shader.setStringsWithLengthsAndNames(&text, &length, &kSourceName, 1);
  shader.setPreamble(preamble.c_str());
  shader.setEntryPoint(entry);
  shader.setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  EngineIncluder includer;
  if (!shader.parse(GetDefaultResources(), 100, false, kRules, includer))
    return errorFromLog(name, shader.getInfoLog());

  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(kRules) || !program.mapIO()) return errorFromLog(name, program.getInfoLog());
  if (std::string_view(program.getInfoLog()).find("Entry point not found") != std::string_view::npos) {
    return Error{name, fmt::format("has no function named {}", entry)};
  }
  std::vector<std::uint32_t> words;
  glslang::SpvOptions options;
  options.disableOptimizer = true;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words, &options);
  return legalize(name, std::move(words));
}

}  // namespace

Result<ShaderCode> compileHlsl(const std::string& name, const std::string& source, const std::string& preamble) {
  if (const Result<void> within = checkLimits(name, source); !within) return within.error();

  // glslang keeps process-wide tables, so two worlds take turns.
  static std::mutex tables;
  const std::lock_guard lock(tables);
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();

  auto vertex = compileStage(EShLangVertex, "vertexMain", name, source, preamble);
  if (!vertex) return vertex.error();
  auto pixel = compileStage(EShLangFragment, "pixelMain", name, source, preamble);
  if (!pixel) return pixel.error();
  return ShaderCode{std::move(vertex).value(), std::move(pixel).value()};
}

}  // namespace tercet::detail
