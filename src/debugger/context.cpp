#include "debugger/context.h"

#include <fmt/format.h>

namespace tercet::detail {

std::optional<EditOutcome> DebugContext::submit(Command command, std::uint32_t gesture) const {
  Result<EditOutcome> outcome = editor.apply(Edit{std::move(command), gesture});
  if (!status.check(outcome)) return std::nullopt;
  if (!outcome.value().notes.empty()) status.complain(fmt::format("{}", fmt::join(outcome.value().notes, "\n")));
  return std::move(outcome).value();
}

}  // namespace tercet::detail
