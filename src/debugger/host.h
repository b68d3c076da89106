#pragma once

#include <functional>
#include <string>

#include "edits/editor.h"

namespace tercet::detail {

class ReportMailbox;
class TimeControl;

// What the app lends to the debugger. Each outlives it. A panel whose part is null is left out.
struct DebuggerHost {
  std::function<void()> pause{};
  TimeControl* time = nullptr;
  std::string levelFile{};  // the level being played, if any; saving suggests a name beside it

  ReportMailbox* reports = nullptr;
};

}  // namespace tercet::detail
