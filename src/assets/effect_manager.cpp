#include <tercet/assets/asset_root.h>
#include <tercet/assets/effect_manager.h>

#include "assets/caching.h"
#include "assets/loading/file_cache.h"
#include "core/files.h"
#include "core/text.h"
#include "effects/builtin_shaders.h"
#include "effects/shader_family.h"

namespace tercet {

using detail::ShaderFamily;

namespace {

using EffectFiles = detail::FileKind<EffectPtr>;

Result<std::string> readEffectText(const std::filesystem::path& file) {
  const Result<std::vector<std::byte>> bytes = detail::readFile(file);
  if (!bytes) return bytes.error();
  return detail::decodeText(bytes.value(), detail::toUtf8(file));
}

// So that the tick compiles nothing, and a clash with the world's lights is found while the old version can stay.
EffectFiles::Step compileForms(detail::AssetHost::ShaderForms forms) {
  return [forms = std::move(forms)](const EffectPtr& fresh) -> Result<void> {
    for (const unsigned features : forms.features) {
      if (const auto shader = ShaderFamily::of(*fresh).shader(features, forms.worldHlsl); !shader)
        return shader.error();
    }
    return {};
  };
}

// The renderer holds single shaders and never their family, so it can change in place, for every set of states at once.
EffectPtr replaceShaders(const EffectPtr& old, const EffectPtr& fresh, detail::AssetHost& host) {
  ShaderFamily::of(*old) = std::move(ShaderFamily::of(*fresh));
  host.shadersChanged(*old);
  return old;
}

}  // namespace

EffectManager::EffectManager(const AssetRoot& root) : lit_(builtIn("lit")), unlit_(builtIn("unlit")) {
  const auto read = [](const std::filesystem::path& file) -> Result<EffectFiles::Contents> {
    Result<std::string> text = readEffectText(file);
    if (!text) return text.error();
    const Result<EffectPtr> effect = compile(detail::toUtf8(file), std::move(text).value(), RenderState::Opaque);
    if (!effect) return effect.error();
    return EffectFiles::Contents{effect.value()};
  };
  files_ = std::make_unique<detail::FileCache<EffectPtr>>(EffectFiles{
      .find = [&root](std::string_view name) { return root.find(name); },
      .read = read,
      .makePlaceholder = [] { return builtIn("placeholder"); },
      .prepareReload = [this](const EffectPtr& old,
                              detail::FileWatch::Changed) { return compileForms(files_->host->formsInUse(*old)); },
      .replace = replaceShaders});
}

EffectManager::~EffectManager() = default;

EffectPtr EffectManager::builtIn(const std::string& name) {
  const std::string source(detail::builtinShader(name + ".hlsl"));
  return EffectPtr(new Effect(std::make_shared<ShaderFamily>(name, source), RenderState::Opaque));
}

EffectPtr EffectManager::withStates(const EffectPtr& effect, RenderState states) {
  if (!effect) fail("withStates() was given no effect");
  if (effect->states() == states) return effect;
  variants_[{effect->shaders_.get(), effect->states()}] = effect;  // so that the way back leads to it
  return detail::findOrMake(variants_, {effect->shaders_.get(), states},
                            [&] { return EffectPtr(new Effect(effect->shaders_, states)); });
}

Result<EffectPtr> EffectManager::create(std::string name, std::string hlsl, RenderState states) {
  Result<EffectPtr> effect = compile(std::move(name), hlsl, states);
  std::erase_if(created_, [](const auto& entry) { return entry.first.expired(); });
  if (effect) created_.emplace_back(effect.value()->shaders_, std::move(hlsl));
  return effect;
}

Result<EffectPtr> EffectManager::compile(std::string name, std::string hlsl, RenderState states) {
  auto shaders = std::make_shared<ShaderFamily>(std::move(name), std::move(hlsl));
  if (const Result<void> compiled = shaders->compileAll(); !compiled) return compiled.error();
  return EffectPtr(new Effect(std::move(shaders), states));
}

Result<EffectPtr> EffectManager::tryLoad(std::string_view file, RenderState states) {
  const Result<EffectPtr> effect = files_->tryLoad(file);
  if (!effect) return effect.error();
  return withStates(effect.value(), states);
}

EffectPtr EffectManager::load(std::string_view file, RenderState states) {
  return withStates(files_->load(file), states);
}

}  // namespace tercet
