#include "effects/plain_hlsl.h"

#include <fmt/core.h>

#include <algorithm>

#include "effects/hlsl_compiler.h"
#include "effects/parameter_fit.h"

namespace tercet::detail {
namespace {

class PlainHlslSource final : public ShaderSource {
 public:
  PlainHlslSource(std::string name, std::string text, std::map<std::string, std::string> macros)
      : name_(std::move(name)),
        text_(std::move(text)),
        macros_(std::move(macros)),
        mentioned_(featuresMentionedIn(text_)) {}

  const EffectOutline& outline() override { return outline_; }
  const fx::EffectFile* file() override { return nullptr; }

  void simplify(ShaderForm& form) override {
    form = {.features = form.features & mentioned_, .world = includesWorld_ ? form.world : ""};
  }

  Result<ShaderPasses> compile(const ShaderForm& form) override {
    std::string preamble;
    for (const auto& macros : {macrosOf(form.features & mentioned_), macros_}) {
      for (const auto& [macro, value] : macros) preamble += fmt::format("#define {} {}\n", macro, value);
    }
    WorldHlsl world{form.world};
    Result<ShaderCode> code = compileHlsl(name_, text_, preamble, world);
    includesWorld_ |= world.included;
    if (!code) return code.error();
    Result<Shader> linked = Shader::link(name_, std::move(code).value());
    if (!linked) return linked.error();
    for (const Shader::Variable& variable : linked.value().variables) note(variable.source.name, variable.type);
    for (const Shader::Texture& texture : linked.value().textures) note(texture.source.name, {ParameterKind::Texture});
    return ShaderPasses{std::make_shared<const Shader>(std::move(linked).value())};
  }

 private:
  // Its variables are known only from compiling it, which is done for every kind of material as it is loaded.
  void note(const std::string& name, const ParameterType& type) {
    std::vector<EffectParameter>& known = outline_.parameters;
    if (!name.starts_with("tercet") && std::ranges::find(known, name, &EffectParameter::name) == known.end())
      known.push_back({.name = name, .type = type, .defaultValue = zeroOf(type)});
  }

  std::string name_, text_;
  std::map<std::string, std::string> macros_;
  unsigned mentioned_;
  bool includesWorld_ = false;  // as far as is known
  EffectOutline outline_;
};

}  // namespace

std::unique_ptr<ShaderSource> plainHlsl(std::string name, std::string text, std::map<std::string, std::string> macros) {
  return std::make_unique<PlainHlslSource>(std::move(name), std::move(text), std::move(macros));
}

}  // namespace tercet::detail
