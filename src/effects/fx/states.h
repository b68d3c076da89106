// The states of passes, state blocks and samplers. Direct3D 9's and Direct3D 10's names lead to one set of settings.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "effects/fx/effect_file.h"

namespace tercet::detail::fx {

enum class StateGroup : std::uint8_t { Blend, DepthStencil, Rasterizer, Pass, Sampler };

struct StateName {
  std::string_view name;  // Direct3D 9's if it has one, in lower case
  StateGroup group = StateGroup::Pass;
  std::string_view words{};  // its values: each is the next number, or says its own as in "blue=4"
  std::string_view alias{};
};

// These take any letter case.
const StateName* findState(std::string_view name);
bool isFixedFunctionState(std::string_view name);
bool isTextureStageState(std::string_view name);
std::optional<double> stateWord(std::string_view words, std::string_view word);

using Settings = std::map<std::string_view, Numbers>;  // by StateName::name

// Replaces a whole group, as SetBlendState() and its like do.
void applyBlock(Settings& settings, StateGroup group, const Settings& block);

PassStates passStatesOf(const Settings& settings);

// `legacy` is for a sampler_state, whose defaults differ.
Sampler samplerOf(const Settings& settings, bool legacy, bool compares);

}  // namespace tercet::detail::fx
