#include <fmt/core.h>
#include <tercet/effects/effect.h>

#include "core/text.h"
#include "effects/parameter_fit.h"
#include "effects/shader_family.h"

namespace tercet {
namespace {

std::string settableNames(std::span<const EffectParameter> parameters) {
  constexpr int kMostListed = 24;
  std::string names;
  int listed = 0;
  for (const EffectParameter& parameter : parameters) {
    if (++listed > kMostListed) return names + ", ...";
    names += names.empty() ? "" : ", ";
    names += parameter.name;
  }
  return names.empty() ? "none" : names;
}

}  // namespace

const std::string& Effect::name() const { return shaders_->name(); }

EffectOptions Effect::options() const {
  EffectOptions options = shaders_->options;
  options.states = states_;
  options.technique = technique_;
  return options;
}

std::span<const std::string> Effect::techniques() const { return shaders_->outline().techniques; }

const std::string& Effect::technique() const {
  return technique_.empty() ? shaders_->outline().usualTechnique : technique_;
}

std::span<const EffectParameter> Effect::parameters() const { return shaders_->outline().parameters; }

const EffectParameter* Effect::parameter(std::string_view name) const {
  for (const EffectParameter& each : parameters()) {
    if (each.name == name) return &each;
  }
  for (const EffectParameter& each : parameters()) {
    if (!each.semantic.empty() && detail::sameIgnoringCase(each.semantic, name)) return &each;
  }
  return nullptr;
}

Result<void> Effect::check(std::string_view name, const ParameterValue& value) const {
  const EffectParameter* found = parameter(name);
  if (!found) {
    return Error{shaders_->name(), fmt::format(R"(has no parameter "{}". Its parameters: {})", detail::printable(name),
                                               settableNames(parameters()))};
  }
  if (detail::fits(value, found->type)) return {};
  return Error{shaders_->name(), fmt::format(R"("{}" is of type {}, and was given {})", found->name, found->type.name(),
                                             value.isColor() ? "a colour" : value.type().name())};
}

std::span<const Error> Effect::warnings() const { return shaders_->outline().warnings; }

const std::optional<Error>& Effect::error() const { return shaders_->error; }

}  // namespace tercet
