#pragma once

#include <tercet/core/render_state.h>
#include <tercet/core/result.h>
#include <tercet/effects/parameter.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace tercet {

namespace detail {
class ShaderFamily;
}

// How an effect file is read.
struct EffectOptions {
  RenderState states = RenderState::Opaque;  // what its passes start from
  std::string technique{};                   // empty for the first that can be drawn

  // These come on top of the EffectManager's own.
  std::map<std::string, std::string> macros{};
  std::vector<std::filesystem::path> includeFolders{};

  // From a variable's name to the semantic that sets it, whatever the file says; or to "", so that none does.
  std::map<std::string, std::string> bindings{};

  // View space has -Z forward, as in XNA, and not Direct3D's +Z.
  bool rightHandedView = false;

  bool operator==(const EffectOptions&) const = default;
};

// Shaders and the render states that they draw with. Only the EffectManager makes effects, and only a reload changes
// one. The spans and pointers that it returns last until then.
class Effect {
 public:
  const std::string& name() const;
  RenderState states() const { return states_; }

  // What would load it again. The technique is empty unless one was chosen.
  EffectOptions options() const;

  // The names of the file's techniques, and the one that this effect draws with. Plain HLSL has none.
  std::span<const std::string> techniques() const;
  const std::string& technique() const;

  // In the order of the file.
  std::span<const EffectParameter> parameters() const;

  // By its name, or else by its semantic in any letter case. Null if there is none.
  const EffectParameter* parameter(std::string_view name) const;

  // Whether there is such a parameter, and the value fits its type.
  Result<void> check(std::string_view name, const ParameterValue& value) const;

  // What the file asks for and does not get, such as a texture that was not found.
  std::span<const Error> warnings() const;

  // Why the file as last saved is not what is drawn.
  const std::optional<Error>& error() const;

 private:
  friend class EffectManager;
  friend class detail::ShaderFamily;
  Effect(std::shared_ptr<detail::ShaderFamily> shaders, RenderState states, std::string technique = {})
      : shaders_(std::move(shaders)), states_(states), technique_(std::move(technique)) {}

  std::shared_ptr<detail::ShaderFamily> shaders_;
  RenderState states_;
  std::string technique_;
};

using EffectPtr = std::shared_ptr<const Effect>;

}  // namespace tercet
