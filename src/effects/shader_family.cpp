#include "effects/shader_family.h"

#include <fmt/core.h>

#include "effects/hlsl_compiler.h"

namespace tercet {

const std::string& Effect::name() const { return shaders_->name(); }

namespace detail {
namespace {

constexpr std::pair<ShaderFeature, std::string_view> kMacros[] = {
    {kColorMap, "TERCET_COLOR_MAP"}, {kDetailMaps, "TERCET_DETAIL_MAPS"}, {kAlphaMask, "TERCET_ALPHA_MASK"}};

}  // namespace

ShaderFamily::ShaderFamily(std::string name, std::string source) : name_(std::move(name)), source_(std::move(source)) {
  for (const auto& [feature, macro] : kMacros) {
    if (source_.find(macro) != std::string::npos) mentioned_ |= feature;
  }
}

Result<std::shared_ptr<const Shader>> ShaderFamily::shader(unsigned features, const std::string& world) {
  features &= mentioned_ | ~0u << kDeformShift;
  const auto key = [&] { return std::pair(features, includesWorld_ ? world : std::string()); };
  if (const auto found = shaders_.find(key()); found != shaders_.end()) return found->second;

  std::string preamble = fmt::format("#define TERCET_DEFORM {}\n", features >> kDeformShift);
  for (const auto& [feature, macro] : kMacros)
    preamble += fmt::format("#define {} {}\n", macro, features & feature ? 1 : 0);
  WorldHlsl include{world};
  Result<ShaderCode> code = compileHlsl(name_, source_, preamble, include);
  includesWorld_ |= include.included;
  if (!code) return code.error();
  Result<Shader> linked = Shader::link(name_, std::move(code).value());
  if (!linked) return linked.error();
  return shaders_[key()] = std::make_shared<const Shader>(std::move(linked).value());
}

Result<void> ShaderFamily::compileAll() {
  for (unsigned features = 0; features <= kAllFeatures; ++features) {
    if (const auto compiled = shader(features); !compiled) return compiled.error();
  }
  return {};
}

}  // namespace detail
}  // namespace tercet
