#include "world/lights/light_hlsl.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "effects/shader_family.h"
#include "frame/lights/light_changes.h"

namespace tercet::detail {
namespace {

constexpr std::pair<LightFeature, std::string_view> kLightMacros[] = {{kLightList, "TERCET_LIGHT_LIST"},
                                                                      {kSpotLights, "TERCET_SPOT_LIGHTS"},
                                                                      {kGlobalLights, "TERCET_GLOBAL_LIGHTS"},
                                                                      {kSunShadows, "TERCET_SUN_SHADOWS"},
                                                                      {kSpotShadows, "TERCET_SPOT_SHADOWS"}};

bool isHlslName(std::string_view name) {
  const auto isLetter = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  return !name.empty() && std::ranges::all_of(name, isLetter) && !std::isdigit(static_cast<unsigned char>(name[0]));
}

// Compiles the function as an effect of its own, so that an error has the author's line.
Result<void> checkLightFunction(const std::string& name, const std::string& hlsl) {
  const std::string label = fmt::format("light function \"{}\"", name);
  if (!isHlslName(name)) return Error{label, "Emission::function must be the name of a function in Emission::hlsl"};

  const std::string source = fmt::format(
      "#include \"light_data.hlsli\"\n{}\nfloat4 vertexMain() : SV_Position {{ return 0; }}\n"
      "float4 pixelMain() : SV_Target {{ return float4({}((Surface)0, (LightData)0), 1); }}\n",
      hlsl, name);
  const auto code = ShaderFamily(label, source).shader(0);
  if (code) return {};
  Error error = code.error();
  if (error.line > 0) --error.line;  // the include's
  if (error.line <= std::ranges::count(hlsl, '\n') + 1) return error;
  return Error{
      label, fmt::format("its HLSL must define float3 {}(Surface s, LightData light), and close every bracket", name)};
}

}  // namespace

void LightHlsl::require(std::uint32_t features) {
  changed_ |= (features & ~features_) != 0;
  features_ |= features;
}

std::optional<std::uint32_t> LightHlsl::function(std::string_view name, std::string_view hlsl) {
  const auto matches = [&](const Function& known) { return known.name == name && known.hlsl == hlsl; };
  if (const auto found = std::ranges::find_if(functions_, matches); found != functions_.end())
    return static_cast<std::uint32_t>(found - functions_.begin() + 1);
  if (std::ranges::any_of(refused_, matches)) return std::nullopt;

  require(kLightList);
  functions_.push_back({std::string(name), std::string(hlsl)});
  if (const Result<void> checked = checkLatest(); !checked) {
    warn(checked.error().message() + "; lights that use it are magenta");
    refused_.push_back(std::move(functions_.back()));
    functions_.pop_back();
    return std::nullopt;
  }
  changed_ = true;
  return static_cast<std::uint32_t>(functions_.size());
}

// A function that is sound by itself may still share a name with another, or with something in the lit effect.
Result<void> LightHlsl::checkLatest() const {
  const Function& latest = functions_.back();
  if (Result<void> alone = checkLightFunction(latest.name, latest.hlsl); !alone) return alone;
  const auto together = ShaderFamily::builtIn("lit")->shader(kAllFeatures, text());
  if (together) return {};
  return Error{fmt::format("light function \"{}\"", latest.name),
               "it clashes with another light's HLSL or with the lit effect: " + together.error().cause};
}

std::optional<std::string> LightHlsl::takeText() {
  return std::exchange(changed_, false) ? std::optional(text()) : std::nullopt;
}

// lighting.hlsli includes it a second time for the functions, once their types are known.
std::string LightHlsl::text() const {
  std::string text;
  for (const auto& [feature, macro] : kLightMacros) {
    if (features_ & feature) text += fmt::format("#define {}\n", macro);
  }
  if (functions_.empty()) return text;

  text += "#define TERCET_LIGHT_FUNCTIONS\n#ifdef TERCET_DEFINING_LIGHT_FUNCTIONS\n";
  std::string calls;
  for (auto each = functions_.begin(); each != functions_.end(); ++each) {
    // One text may define several.
    if (std::ranges::find(functions_, each->hlsl, &Function::hlsl) == each) text += fmt::format("{}\n", each->hlsl);
    calls += fmt::format("  if (number == {}) result = {}(s, light);\n", each - functions_.begin() + 1, each->name);
  }
  return text + fmt::format(
                    "float3 tercetLightFunction(uint number, Surface s, LightData light) {{\n"
                    "  float3 result = 0;\n{}  return result;\n}}\n#endif\n",
                    calls);
}

}  // namespace tercet::detail
