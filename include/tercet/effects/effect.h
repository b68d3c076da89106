#pragma once

#include <tercet/core/render_state.h>

#include <memory>
#include <string>

namespace tercet {

namespace detail {
class ShaderFamily;
}

// Shaders and the render states that they draw with. Effects never change, and only the EffectManager makes them.
class Effect {
 public:
  const std::string& name() const;
  RenderState states() const { return states_; }

 private:
  friend class EffectManager;
  friend class detail::ShaderFamily;
  Effect(std::shared_ptr<detail::ShaderFamily> shaders, RenderState states)
      : shaders_(std::move(shaders)), states_(states) {}

  std::shared_ptr<detail::ShaderFamily> shaders_;
  RenderState states_;
};

using EffectPtr = std::shared_ptr<const Effect>;

}  // namespace tercet
