#pragma once

#include "effects/shader_form.h"
#include "frame/look.h"

namespace tercet::detail {

// Adds a copy of `part` for each pass, with states that have the render graph draw the passes in order.
void appendPasses(const Look::Part& part, const ShaderPasses& passes, std::vector<Look::Part>& parts);

}  // namespace tercet::detail
