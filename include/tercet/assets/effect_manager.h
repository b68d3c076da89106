#pragma once

#include <tercet/core/result.h>
#include <tercet/effects/effect.h>

#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>
#include <vector>

namespace tercet {

class AssetRoot;

namespace detail {
struct AssetSources;
class EffectFiles;
class UserSemantics;
struct WorldState;
}  // namespace detail

// Makes effects, and gives the same one for the same request, so that the objects using it are drawn together.
// docs/effects.md has the rules.
class EffectManager {
 public:
  EffectManager(const EffectManager&) = delete;
  EffectManager& operator=(const EffectManager&) = delete;
  ~EffectManager();

  // What objects with no effect of their own are drawn with: the material under the world's lights, or the
  // material's colour as it is.
  EffectPtr lit(RenderState states = RenderState::Opaque) { return withStates(lit_, states); }
  EffectPtr unlit(RenderState states = RenderState::Opaque) { return withStates(unlit_, states); }

  // The same shaders with other render states.
  EffectPtr withStates(const EffectPtr& effect, RenderState states);

  // The same file with another of its techniques, which is compiled now.
  Result<EffectPtr> withTechnique(const EffectPtr& effect, std::string_view technique);

  // Compiles an effect with techniques, or plain HLSL with the functions vertexMain and pixelMain.
  Result<EffectPtr> create(std::string name, std::string hlsl, RenderState states = RenderState::Opaque);
  Result<EffectPtr> create(std::string name, std::string hlsl, const EffectOptions& options);

  // The same from a file under the asset root, which is read once.
  Result<EffectPtr> tryLoad(std::string_view file, RenderState states = RenderState::Opaque);
  Result<EffectPtr> tryLoad(std::string_view file, const EffectOptions& options);

  // For a file that is missing or bad, this warns once and gives a plain magenta effect.
  EffectPtr load(std::string_view file, RenderState states = RenderState::Opaque);
  EffectPtr load(std::string_view file, const EffectOptions& options);

  // Every file that has been asked for and found, with those that are broken now.
  std::vector<EffectPtr> loaded() const;

  // ---- These hold for the effects that are loaded afterwards.

  // A relative folder is under the asset root.
  void addIncludeFolder(const std::filesystem::path& folder);
  void defineMacro(std::string name, std::string value = "1");

  // A semantic of your own, which wins over the engine's of that name. `value` is called now, for its type, and then
  // at the end of each tick while an effect that uses it is on some object.
  void defineSemantic(std::string name, std::function<ParameterValue()> value);

 private:
  friend struct detail::AssetSources;
  friend class detail::UserSemantics;
  friend struct detail::WorldState;
  explicit EffectManager(const AssetRoot& root);
  EffectPtr variant(const EffectPtr& effect, RenderState states, const std::string& technique);

  EffectPtr lit_, unlit_;
  std::unique_ptr<detail::UserSemantics> semantics_;
  std::unique_ptr<detail::EffectFiles> files_;
  std::map<std::tuple<const void*, RenderState, std::string>, std::weak_ptr<const Effect>> variants_;
  std::vector<std::pair<std::weak_ptr<detail::ShaderFamily>, std::string>> created_;  // with their HLSL
};

}  // namespace tercet
