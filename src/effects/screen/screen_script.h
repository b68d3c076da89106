// The Script annotations of Microsoft's Standard Annotations and Semantics, which FX Composer runs.
#pragma once

#include "effects/screen/screen_plan.h"

namespace tercet::detail {

// Whether the script of any pass has "Draw=Buffer".
bool scriptDrawsBuffer(const fx::Technique& technique);

// Follows the technique's script, or with none, that of each pass in turn.
Result<ScreenPlan> planByScript(const fx::EffectFile& file, const fx::Technique& technique,
                                const ParameterValues& given);

}  // namespace tercet::detail
