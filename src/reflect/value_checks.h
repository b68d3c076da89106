#pragma once

#include <tercet/reflect/value_type.h>

namespace tercet::detail {

// Whether `value` is of `type` just as it is, so that it needs no converting and no copy.
bool isOfType(const Value& value, const ValueType& type);

}  // namespace tercet::detail
