#pragma once

#include <tercet/effects/parameter.h>

namespace tercet::detail {

// Whether a variable of this type can take the value and lose nothing but what is meant to be cut off: a colour's
// alpha, or a larger matrix's last rows and columns. Whole numbers fit floats.
bool fits(const ParameterValue& value, const ParameterType& type);

}  // namespace tercet::detail
