#pragma once

#include "effects/hlsl_tokens.h"

namespace tercet::detail {

// What must be known of a source before glslang is given it.
struct HlslSurvey {
  bool callsNoise = false;
  std::vector<HlslToken> initialisedGlobals;  // their names

  // An error for a source that would hang glslang or overflow its stack.
  static Result<HlslSurvey> of(const std::string& name, std::string_view source);
};

}  // namespace tercet::detail
