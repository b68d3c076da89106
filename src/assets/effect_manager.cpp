#include <fmt/format.h>
#include <tercet/assets/effect_manager.h>

#include "assets/caching.h"
#include "assets/effect_files.h"
#include "core/text.h"

namespace tercet {

using detail::ShaderFamily;

EffectManager::EffectManager(const AssetRoot& root)
    : lit_(ShaderFamily::effectOf(ShaderFamily::builtIn("lit"))),
      unlit_(ShaderFamily::effectOf(ShaderFamily::builtIn("unlit"))),
      semantics_(std::make_unique<detail::UserSemantics>()),
      files_(std::make_unique<detail::EffectFiles>(root, *semantics_)) {}

EffectManager::~EffectManager() = default;

EffectPtr EffectManager::variant(const EffectPtr& effect, RenderState states, const std::string& technique) {
  if (effect->states_ == states && effect->technique_ == technique) return effect;
  variants_[{effect->shaders_.get(), effect->states_, effect->technique_}] =
      effect;  // so that the way back leads to it
  return detail::findOrMake(variants_, {effect->shaders_.get(), states, technique},
                            [&] { return EffectPtr(new Effect(effect->shaders_, states, technique)); });
}

EffectPtr EffectManager::withStates(const EffectPtr& effect, RenderState states) {
  if (!effect) fail("withStates() was given no effect");
  return variant(effect, states, effect->technique_);
}

Result<EffectPtr> EffectManager::withTechnique(const EffectPtr& effect, std::string_view technique) {
  if (!effect) fail("withTechnique() was given no effect");
  if (technique.empty()) return variant(effect, effect->states_, "");
  const std::span<const std::string> names = effect->techniques();
  auto found = std::ranges::find(names, technique);
  if (found == names.end())
    found = std::ranges::find_if(names, [&](const auto& name) { return detail::sameIgnoringCase(name, technique); });
  if (found == names.end()) {
    return Error{effect->name(),
                 fmt::format(R"(has no technique "{}". Its techniques: {})", detail::printable(technique),
                             names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")))};
  }
  if (const Result<void> compiled = effect->shaders_->compileAll(*found); !compiled) return compiled.error();
  return variant(effect, effect->states_, *found);
}

Result<EffectPtr> EffectManager::create(std::string name, std::string hlsl, RenderState states) {
  return create(std::move(name), std::move(hlsl), EffectOptions{.states = states});
}

Result<EffectPtr> EffectManager::create(std::string name, std::string hlsl, const EffectOptions& options) {
  const Result<EffectPtr> effect = files_->create(std::move(name), hlsl, options);
  if (!effect) return effect.error();
  std::erase_if(created_, [](const auto& entry) { return entry.first.expired(); });
  created_.emplace_back(effect.value()->shaders_, std::move(hlsl));
  return withTechnique(withStates(effect.value(), options.states), options.technique);
}

Result<EffectPtr> EffectManager::tryLoad(std::string_view file, RenderState states) {
  return tryLoad(file, EffectOptions{.states = states});
}

Result<EffectPtr> EffectManager::tryLoad(std::string_view file, const EffectOptions& options) {
  const Result<EffectPtr> effect = files_->tryLoad(file, options);
  if (!effect) return effect.error();
  return withTechnique(withStates(effect.value(), options.states), options.technique);
}

EffectPtr EffectManager::load(std::string_view file, RenderState states) {
  return load(file, EffectOptions{.states = states});
}

EffectPtr EffectManager::load(std::string_view file, const EffectOptions& options) {
  const EffectPtr effect = files_->load(file, options);
  const bool known = variants_.contains({effect->shaders_.get(), options.states, options.technique});
  if (!known && !effect->shaders_->placeholder) {
    const Result<EffectPtr> chosen = withTechnique(withStates(effect, options.states), options.technique);
    if (chosen) return chosen.value();
    warn(chosen.error().message());
  }
  // Under a technique that cannot be drawn it is magenta, until a reload brings one of that name.
  return variant(effect, options.states, options.technique);
}

std::vector<EffectPtr> EffectManager::loaded() const { return files_->loaded(); }

void EffectManager::addIncludeFolder(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path>& folders = files_->shared.includeFolders;
  if (std::ranges::find(folders, folder) == folders.end()) folders.push_back(folder);
}

void EffectManager::defineMacro(std::string name, std::string value) {
  files_->shared.macros[std::move(name)] = std::move(value);
}

void EffectManager::defineSemantic(std::string name, std::function<ParameterValue()> value) {
  semantics_->define(std::move(name), std::move(value));
}

}  // namespace tercet
