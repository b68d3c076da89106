#pragma once

#include "effects/screen/screen_plan.h"

namespace tercet::detail {

// Follows the technique's script, or with none, that of each pass in turn.
Result<ScreenPlan> planByScript(const fx::EffectFile& file, const fx::Technique& technique,
                                const ParameterValues& given);

}  // namespace tercet::detail
