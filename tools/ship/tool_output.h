#pragma once

#include <tercet/core/result.h>

#include <string>
#include <string_view>
#include <vector>

namespace tercet::tool {

// Trimmed, and without the empty ones.
std::vector<std::string> linesOf(std::string_view text);

// Run a program from the PATH. If it is missing or fails, the error says which package has it, or what it said.
Result<std::vector<std::string>> linesFrom(const std::vector<std::string>& command);
Result<void> runTool(const std::vector<std::string>& command);

}  // namespace tercet::tool
