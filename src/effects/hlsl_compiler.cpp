#include "effects/hlsl_compiler.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <charconv>
#include <glslang/SPIRV/spirv.hpp>
#include <list>
#include <mutex>
#include <spirv-tools/optimizer.hpp>

#include "core/text.h"
#include "effects/builtin_shaders.h"
#include "effects/hlsl_survey.h"

namespace tercet::detail {
namespace {

// The user's source goes by this name inside glslang, so that a log line can be taken apart whatever the file is
// called.
constexpr const char* kSourceName = "effect";

// glslang crashes on its own noise(). Under this name, a call finds the user's function or is an ordinary error.
constexpr std::string_view kRenamedNoise = "tercetOwnNoise";

class EngineIncluder final : public glslang::TShader::Includer {
 public:
  explicit EngineIncluder(WorldHlsl& world) : world_(world) {}

  IncludeResult* includeSystem(const char* name, const char*, std::size_t) override {
    const bool ofWorld = sameIgnoringCase(name, "world.hlsli");
    const std::string_view text = ofWorld ? world_.text : builtinShader(name);
    if (!ofWorld && text.empty()) return nullptr;
    world_.included |= ofWorld;
    return &opened_.emplace_back(name, text.empty() ? "\n" : text.data(), std::max<std::size_t>(text.size(), 1),
                                 nullptr);
  }
  void releaseInclude(IncludeResult*) override {}

 private:
  WorldHlsl& world_;
  std::list<IncludeResult> opened_;
};

std::string reworded(std::string_view cause) {
  if (cause.starts_with(fmt::format("'{}' : no matching", kRenamedNoise))) {
    return "noise() is not supported: write a function of your own, or sample a texture";
  }
  if (cause.starts_with("'#include'"))
    return R"(an effect can include only "tercet.hlsli" and the other built-in files)";
  if (cause.ends_with(" : Expected")) return fmt::format("expected {}", cause.substr(0, cause.rfind(" : ")));
  return std::string(cause);
}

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
  error.cause = reworded(log.substr(0, log.find_last_not_of(' ') + 1));
  return error;
}

// glslang drops the initial value of a variable that a material sets.
Result<void> checkInitialValues(const std::string& name, const HlslSurvey& survey, glslang::TProgram& program) {
  if (survey.initialisedGlobals.empty() || !program.buildReflection()) return {};
  for (const auto& [variable, line] : survey.initialisedGlobals) {
    if (program.getUniformIndex(variable.c_str()) < 0) continue;
    return Error{
        name,
        fmt::format(R"("{}" cannot have an initial value: set it in the material, or make it static const)", variable),
        line};
  }
  return {};
}

// In HLSL a remainder has the sign of the dividend; glslang gives it the divisor's.
void correctRemainders(std::vector<std::uint32_t>& words) {
  constexpr std::size_t kHeaderWords = 5;
  for (std::size_t at = kHeaderWords; at < words.size(); at += std::max(1u, words[at] >> spv::WordCountShift)) {
    const std::uint32_t operation = words[at] & spv::OpCodeMask;
    if (operation == spv::OpFMod) words[at] = words[at] - operation + spv::OpFRem;
    if (operation == spv::OpSMod) words[at] = words[at] - operation + spv::OpSRem;
  }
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
                                                const std::string& source, const std::string& preamble,
                                                const HlslSurvey& survey, WorldHlsl& world) {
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
  shader.setEnvTargetHlslFunctionality1();  // keeps the semantics
  shader.setDxPositionW(true);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  EngineIncluder includer(world);
  if (!shader.parse(GetDefaultResources(), 100, false, kRules, includer))
    return errorFromLog(name, shader.getInfoLog());

  glslang::TProgram program;
  program.addShader(&shader);
  const bool linked = program.link(kRules) && program.mapIO();
  if (std::string_view(program.getInfoLog()).find("Entry point not found") != std::string_view::npos) {
    return Error{name, fmt::format("has no function named {}", entry)};
  }
  if (!linked) return errorFromLog(name, program.getInfoLog());
  if (const Result<void> checked = checkInitialValues(name, survey, program); !checked) return checked.error();

  std::vector<std::uint32_t> words;
  glslang::SpvOptions options;
  options.disableOptimizer = true;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words, &options);
  correctRemainders(words);
  return legalize(name, std::move(words));
}

}  // namespace

Result<ShaderCode> compileHlsl(const std::string& name, const std::string& source, const std::string& preamble,
                               WorldHlsl& world) {
  const Result<HlslSurvey> survey = HlslSurvey::of(name, source);
  if (!survey) return survey.error();
  const std::string macros =
      survey.value().callsNoise ? fmt::format("{}#define noise {}\n", preamble, kRenamedNoise) : preamble;

  // glslang keeps process-wide tables, so two worlds take turns.
  static std::mutex tables;
  const std::lock_guard lock(tables);
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();

  auto vertex = compileStage(EShLangVertex, "vertexMain", name, source, macros, survey.value(), world);
  if (!vertex) return vertex.error();
  auto pixel = compileStage(EShLangFragment, "pixelMain", name, source, macros, survey.value(), world);
  if (!pixel) return pixel.error();
  return ShaderCode{std::move(vertex).value(), std::move(pixel).value()};
}

}  // namespace tercet::detail
