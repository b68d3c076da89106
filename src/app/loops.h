// The two ways of running a game. Each returns the world's last hash, if it was wanted, with the last tick drawn.
#pragma once

#include <tercet/app/app.h>

#include "app/game_thread.h"

namespace tercet::detail {

// Ticks follow the clock, frames follow the display, and neither thread waits for the other.
std::uint64_t runInRealTime(Runtime& runtime, const RunOptions& options, const std::function<void(World&)>& setUp);

// Every tick is drawn exactly once, while the next one runs.
std::uint64_t runInLockstep(Runtime& runtime, const RunOptions& options, const std::function<void(Lockstep&)>& script);

}  // namespace tercet::detail
