#pragma once

#include <tercet/assets/effect_manager.h>

#include "core/function_ref.h"
#include "effects/shader_form.h"

namespace tercet::detail {

// The semantics that a game has defined. Their functions run on the simulation thread, and only values leave it.
class UserSemantics {
 public:
  static UserSemantics& of(EffectManager& effects) { return *effects.semantics_; }

  // A name that is defined again keeps its number.
  void define(std::string name, std::function<ParameterValue()> function);
  std::vector<UserSemantic> all() const;

  // From now on, those that the effect uses are worked out.
  void startFor(const EffectOutline& effect);

  // Once a tick. Reports the values that differ from the last reported.
  void evaluate(FunctionRef<void(std::uint32_t number, const ParameterValue& value)> changed);

 private:
  struct Entry {
    UserSemantic semantic{};
    std::shared_ptr<const std::function<ParameterValue()>> function{};
    std::optional<ParameterValue> reported{};
    bool used = false, warned = false;
  };

  std::vector<Entry> entries_;
};

}  // namespace tercet::detail
