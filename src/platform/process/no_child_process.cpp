// Only packing a Linux program runs others, and those are Linux's own.
#include "platform/process/child_process.h"

namespace tercet::detail {

Result<ChildOutcome> runChild(std::vector<std::string> command) {
  return Error{command.front(), "cannot be run on Windows"};
}

}  // namespace tercet::detail
