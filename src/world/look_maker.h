#pragma once

#include <array>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "assets/material_maps.h"
#include "effects/shader_family.h"
#include "frame/packet.h"
#include "scene/renderer_table.h"

namespace tercet {
class EffectManager;
}

namespace tercet::detail {

// Turns MeshRenderers into what the renderer draws, and makes them again when what they rest on changes.
class LookMaker {
 public:
  enum class HlslPart : std::uint8_t { Atmosphere, Lights };

  LookMaker(RendererTable& renderers, EffectManager& effects);

  std::shared_ptr<const Look> make(const MeshRenderer& renderer);

  // Sets one part of "world.hlsli". Each new whole compiles the effects in use that include it, so change it seldom.
  void setWorldHlsl(HlslPart part, std::string_view text);
  const std::string& worldHlsl() const { return worldHlsl_; }

  // The looks that `stale` picks are sent again at the end of the tick.
  void refreshIf(const std::function<bool(const MeshRenderer&)>& stale);
  void refresh(std::span<const std::uint32_t> ids);

  // How often those have been called. What is made like a look, but is not one, is made again when this rises.
  std::uint64_t refreshes() const { return refreshes_; }

  // These count the same shaders with other states as the same effect.
  void refreshUsersOf(const Effect& effect);
  std::vector<ShaderForm> formsInUse(const Effect& effect) const;

  // Has the renderer's effects look for these among each object's own values, from now on.
  void readPerObject(const MeshRenderer& renderer, const ParameterValues& values);

  // For a form that cannot be compiled, this warns once and gives the placeholder's.
  ShaderPasses passesFor(const Effect& effect, const ShaderForm& form);

  // The form for the material's parameters. It warns once of each that does not fit the effect.
  ShaderForm formFor(const Effect& effect, const Material& material) const;

  MaterialPtr withLatestImages(const MaterialPtr& material);
  void warnOnce(const std::string& message) const;

  // Once a tick: the looks that have been given up, and those to be sent again.
  void writeChanged(std::vector<LookRecord>& records);

 private:
  using MaterialVersion = std::pair<const Material*, std::vector<const Image*>>;

  const MaterialPtr& materialOf(const MeshRenderer& renderer, const MeshData& part) const;
  ShaderForm formFor(const MeshRenderer& renderer, const MeshData& part) const;

  RendererTable& renderers_;
  MaterialPtr plainMaterial_ = std::make_shared<const Material>();
  std::map<MaterialVersion, std::weak_ptr<const Material>> withLatestImages_;
  std::array<std::string, 2> hlslParts_;
  std::string worldHlsl_;
  std::set<std::uint32_t> stale_;
  std::uint64_t refreshes_ = 0;
  mutable std::set<std::string> warned_;
  std::shared_ptr<ShaderFamily> placeholder_;
};

}  // namespace tercet::detail
