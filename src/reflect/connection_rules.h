// What Wiring::tryConnect() checks, for those who have classes and no objects yet.
#pragma once

#include <tercet/reflect/class_view.h>
#include <tercet/reflect/connection.h>

namespace tercet::detail {

enum class TargetKind : std::uint8_t { Object, Name, Prefix, Caller, Activator };

// "!self" and "!caller" are both Caller. An empty name, another word after '!' and a '*' before the end are errors.
Result<TargetKind> targetKindOf(std::string_view name);

Result<void> checkDelayAndTimes(float delay, int times);

// Whether `input` can take `parameter` or, if there is none, what the output carries.
Result<void> checkValuePassed(const ValueType& carried, const Value& parameter, const InputView& input);

}  // namespace tercet::detail
