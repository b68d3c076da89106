// The two ways of running a game. Each returns with the last tick drawn.
#pragma once

#include <tercet/app/app.h>

#include "app/run_options.h"
#include "app/runtime.h"

namespace tercet::detail {

// Ticks follow the clock, frames follow the display, and neither thread waits for the other.
RunResult runInRealTime(Runtime& runtime, const RunOptions& options, const std::function<void(World&)>& setUp);

// Every tick is drawn exactly once, while the next one runs. A game has a `setUp`, or else a `script` that steps it.
RunResult runInLockstep(Runtime& runtime, const RunOptions& options, const std::function<void(World&)>& setUp,
                        const std::function<void(Lockstep&)>& script);

}  // namespace tercet::detail
