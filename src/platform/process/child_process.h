#pragma once

#include <tercet/core/result.h>

#include <string>
#include <vector>

namespace tercet::detail {

struct ChildOutcome {
  bool succeeded = false;
  std::string output{};  // and what it wrote to standard error
};

// Runs a program from the PATH with these arguments, through no shell, and waits for it. The error is that it could
// not be started.
Result<ChildOutcome> runChild(std::vector<std::string> command);

}  // namespace tercet::detail
