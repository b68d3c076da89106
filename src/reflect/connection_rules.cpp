#include "reflect/connection_rules.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {

Result<TargetKind> targetKindOf(std::string_view name) {
  if (name.empty()) return Error{.cause = "the target is empty"};
  if (sameIgnoringCase(name, "!self") || sameIgnoringCase(name, "!caller")) return TargetKind::Caller;
  if (sameIgnoringCase(name, "!activator")) return TargetKind::Activator;
  if (name.front() == '!') {
    const std::string words[] = {"!self", "!caller", "!activator"};
    return Error{.cause = hasNo("entity I/O", "special target", "special targets", name, words)};
  }
  const std::size_t star = name.find('*');
  if (star == std::string_view::npos) return TargetKind::Name;
  if (star + 1 == name.size()) return TargetKind::Prefix;
  return Error{.cause = fmt::format("the target \"{}\" may have a * only at its end", name)};
}

Result<void> checkDelayAndTimes(float delay, int times) {
  if (!(delay >= 0 && std::isfinite(delay))) {
    return Error{.cause = fmt::format("a delay is a number of seconds from 0 up, not {}", delay)};
  }
  if (times < 1 && times != kEveryTime) {
    return Error{.cause = fmt::format("a connection fires 1 or more times, or -1 for every time, not {}", times)};
  }
  return {};
}

Result<void> checkValuePassed(const ValueType& carried, const Value& parameter, const InputView& input) {
  const auto refuse = [&](std::string_view why) {
    const std::string taker = input.name.empty() ? "the function" : fmt::format("the input \"{}\"", input.name);
    return Error{.cause = fmt::format("{} takes {}{}", taker, input.type.text(), why)};
  };
  if (parameter.kind() != ValueKind::None) {
    if (input.type.kind == ValueKind::None && !input.name.empty()) return refuse(", but is given " + parameter.text());
    if (!input.type.convert(parameter)) return refuse(", not " + parameter.text());
  } else if (!input.type.accepts(carried)) {
    return refuse(fmt::format(", but is given {}. Give it a parameter.", carried.text()));
  }
  return {};
}

}  // namespace tercet::detail
