#include <fmt/core.h>
#include <tercet/core/result.h>

#include <cstdio>
#include <cstdlib>

#include "core/text.h"

namespace tercet {
namespace {

// One write for the line, so that two threads' messages do not mix.
void writeLine(std::string_view label, std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", label, detail::printable(message)).c_str(), stderr);
}

}  // namespace

void fail(std::string_view message) {
  writeLine("fatal", message);
  std::abort();
}

void warn(std::string_view message) { writeLine("warning", message); }

std::string Error::message() const {
  if (file.empty()) return detail::printable(cause);
  if (line > 0 && column > 0) return detail::printable(fmt::format("{}:{}:{}: {}", file, line, column, cause));
  return detail::printable(line > 0 ? fmt::format("{}:{}: {}", file, line, cause) : fmt::format("{}: {}", file, cause));
}

}  // namespace tercet
