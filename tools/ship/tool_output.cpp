#include "ship/tool_output.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "platform/process/child_process.h"

namespace tercet::tool {

std::vector<std::string> linesOf(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    if (const std::string_view line = detail::trimmed(text.substr(0, end)); !line.empty()) lines.emplace_back(line);
    text.remove_prefix(end);
  }
  return lines;
}

Result<std::vector<std::string>> linesFrom(const std::vector<std::string>& command) {
  const Result<detail::ChildOutcome> outcome = detail::runChild(command);
  if (!outcome) {
    const std::string& tool = command.front();
    return Error{tool, fmt::format("{}. It is in the Debian package {}", outcome.error().cause,
                                   tool == "strip" ? "binutils"
                                   : tool == "ldd" ? "libc-bin"
                                                   : tool.c_str())};
  }
  if (outcome.value().succeeded) return linesOf(outcome.value().output);
  return Error{command.back(), fmt::format("{} failed: {}", command.front(), detail::trimmed(outcome.value().output))};
}

Result<void> runTool(const std::vector<std::string>& command) {
  const Result<std::vector<std::string>> lines = linesFrom(command);
  return lines ? Result<void>() : lines.error();
}

}  // namespace tercet::tool
