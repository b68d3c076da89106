#include "effects/shader_family.h"

#include "effects/binding/fx_source.h"
#include "effects/builtin_shaders.h"

namespace tercet::detail {

Result<std::shared_ptr<ShaderFamily>> ShaderFamily::read(EffectText text, EffectSettings settings,
                                                         std::vector<std::filesystem::path>& linkedFiles) {
  auto family = std::make_shared<ShaderFamily>(text.name, "");
  family->source_ = std::make_unique<FxSource>(std::move(text), std::move(settings));
  if (const Result<void> done = family->source_->read(linkedFiles); !done) return done.error();
  if (const Result<void> compiled = family->compileAll(); !compiled) return compiled.error();
  return family;
}

std::shared_ptr<ShaderFamily> ShaderFamily::builtIn(const std::string& name) {
  return std::make_shared<ShaderFamily>(name, std::string(builtinShader(name + ".fx")));
}

ShaderFamily::ShaderFamily(std::string name, std::string hlsl)
    : name_(std::move(name)),
      source_(std::make_unique<FxSource>(EffectText{name_, std::move(hlsl)}, EffectSettings{})) {}

ShaderFamily::~ShaderFamily() = default;

const EffectOutline& ShaderFamily::outline() const { return source_->outline(); }

const fx::EffectFile* ShaderFamily::file() const { return &source_->file(); }

EffectPtr ShaderFamily::effectOf(std::shared_ptr<ShaderFamily> family) {
  return EffectPtr(new Effect(std::move(family), RenderState::Opaque));
}

Result<ShaderPasses> ShaderFamily::passes(ShaderForm form) {
  if (const Result<void> done = source_->readOnce(); !done) return done.error();
  form.perObject.insert(perObject.begin(), perObject.end());
  const auto simplified = [&] {
    ShaderForm key = form;
    source_->simplify(key);
    return key;
  };
  if (const auto found = forms_.find(simplified()); found != forms_.end()) return found->second;
  Result<ShaderPasses> compiled = source_->compile(form);
  if (compiled) forms_[simplified()] = compiled.value();  // compiling may have shown that more of it matters
  return compiled;
}

Result<std::shared_ptr<const Shader>> ShaderFamily::shader(unsigned features, const std::string& world) {
  const Result<ShaderPasses> all = passes({.features = features, .world = world});
  if (!all) return all.error();
  return all.value().front();
}

Result<void> ShaderFamily::compileAll(const std::string& technique) {
  for (unsigned features = 0; features <= kAllFeatures; ++features) {
    if (const auto compiled = passes({.technique = technique, .features = features}); !compiled)
      return compiled.error();
  }
  return {};
}

void ShaderFamily::replaceWith(ShaderFamily&& fresh) {
  name_ = std::move(fresh.name_);
  source_ = std::move(fresh.source_);
  forms_ = std::move(fresh.forms_);
  error.reset();
  placeholder = false;
}

}  // namespace tercet::detail
