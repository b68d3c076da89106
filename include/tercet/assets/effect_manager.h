#pragma once

#include <tercet/core/result.h>
#include <tercet/effects/effect.h>

#include <map>
#include <memory>
#include <string_view>
#include <vector>

namespace tercet {

class AssetRoot;

namespace detail {
struct AssetSources;
template <class Asset>
class FileCache;
}  // namespace detail

// Makes effects, and gives the same one for the same request, so that the objects using it are drawn together.
class EffectManager {
 public:
  explicit EffectManager(const AssetRoot& root);
  EffectManager(const EffectManager&) = delete;
  EffectManager& operator=(const EffectManager&) = delete;
  ~EffectManager();

  // What objects with no effect of their own are drawn with: the material under the sun and the ambient light, or
  // the material's colour as it is.
  EffectPtr lit(RenderState states = RenderState::Opaque) { return withStates(lit_, states); }
  EffectPtr unlit(RenderState states = RenderState::Opaque) { return withStates(unlit_, states); }

  // The same shaders with other render states.
  EffectPtr withStates(const EffectPtr& effect, RenderState states);

  // Compiles HLSL with the functions vertexMain and pixelMain; docs/rendering.md has the rules.
  Result<EffectPtr> create(std::string name, std::string hlsl, RenderState states = RenderState::Opaque);

  // The same from a file under the asset root, which is read once.
  Result<EffectPtr> tryLoad(std::string_view file, RenderState states = RenderState::Opaque);

  // For a file that is missing or bad, this warns once and gives a plain magenta effect.
  EffectPtr load(std::string_view file, RenderState states = RenderState::Opaque);

 private:
  friend struct detail::AssetSources;
  static EffectPtr builtIn(const std::string& name);
  static Result<EffectPtr> compile(std::string name, std::string hlsl, RenderState states);

  EffectPtr lit_, unlit_;
  std::unique_ptr<detail::FileCache<EffectPtr>> files_;
  std::map<std::pair<const void*, RenderState>, std::weak_ptr<const Effect>> variants_;
  std::vector<std::pair<std::weak_ptr<detail::ShaderFamily>, std::string>> created_;  // with their HLSL
};

}  // namespace tercet
