#pragma once

#include <exception>
#include <functional>
#include <thread>

#include "app/runtime.h"
#include "app/thread_signal.h"

namespace tercet::detail {

struct RunOptions {
  std::uint64_t ticks = 0;  // to end after; 0 for no limit
  bool wantsHash = false;
  bool lockstep = false;

  bool repeatable() const { return lockstep || wantsHash || ticks > 0; }
};

// The simulation thread. Its world is made, run and destroyed there.
class GameThread {
 public:
  GameThread(Runtime& runtime, const RunOptions& options) : runtime_(runtime), options_(options) {}

  // If the render thread is leaving by an exception, this asks the game to stop and waits for it.
  ~GameThread();

  void start(std::function<void(Simulation&)> play);

  // Waits for the end, and throws what the game threw. Returns the hash, if it was wanted.
  std::uint64_t finish();

  bool finished() const { return finished_; }
  bool abandoned() const { return abandoned_; }

  // On the simulation thread: whether there is to be another tick.
  bool goesOn(const World& world) const {
    return !abandoned_ && !world.quitting() && (options_.ticks == 0 || world.tick() < options_.ticks);
  }

  Signal signal;

 private:
  Runtime& runtime_;
  RunOptions options_;
  std::atomic<bool> finished_ = false, abandoned_ = false;
  std::uint64_t hash_ = 0;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace tercet::detail
