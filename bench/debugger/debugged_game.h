#pragma once

#include <tercet/app/app.h>

#include "app/run_options.h"
#include "debugger/debugger.h"

namespace tercet::detail {

// Works the debugger of a game that runs in lockstep.
class DebuggedGame {
 public:
  // `options` are those that the game is running with.
  DebuggedGame(Lockstep& game, RunOptions& options);

  void setOpen(bool open);
  void select(Ref<Spatial> object);

  // Takes several steps. It throws if no widget has the name.
  void click(const std::string& name);

 private:
  Lockstep& game_;
  Debugger* debugger_ = nullptr;
  ReturnMailbox* input_ = nullptr;
};

}  // namespace tercet::detail
