#include <tercet/assets/asset_root.h>
#include <tercet/assets/effect_manager.h>

#include "assets/caching.h"
#include "core/files.h"
#include "core/text.h"
#include "effects/builtin_shaders.h"
#include "effects/shader_family.h"

namespace tercet {

using detail::ShaderFamily;

EffectManager::EffectManager(const AssetRoot& root) : root_(root) {
  const auto builtIn = [](const char* name, std::string_view source) {
    return EffectPtr(new Effect(std::make_shared<ShaderFamily>(name, std::string(source)), RenderState::Opaque));
  };
  lit_ = builtIn("lit", detail::builtinShader("lit.hlsl"));
  unlit_ = builtIn("unlit", detail::builtinShader("unlit.hlsl"));
  placeholder_ = builtIn("placeholder", detail::builtinShader("placeholder.hlsl"));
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
  const Result<std::filesystem::path> path = root_.find(file);
  if (!path) return path.error();
  if (const auto known = files_.find(path.value()); known != files_.end()) return withStates(known->second, states);

  const std::string name = detail::toUtf8(path.value());
  const Result<std::vector<std::byte>> bytes = detail::readFile(path.value());
  if (!bytes) return bytes.error();
  Result<std::string> text = detail::decodeText(bytes.value(), name);
  if (!text) return text.error();
  Result<EffectPtr> effect = compile(name, std::move(text).value(), states);
  if (effect) files_[path.value()] = effect.value();
  return effect;
}

EffectPtr EffectManager::load(std::string_view file, RenderState states) {
  const EffectPtr effect = detail::loadOrWarn(failed_, file, [&] { return tryLoad(file, states); });
  return effect ? effect : placeholder_;
}

}  // namespace tercet
