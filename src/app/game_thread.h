#pragma once

#include <exception>
#include <functional>
#include <thread>

#include "app/run_options.h"
#include "app/thread_signal.h"

namespace tercet::detail {

// The simulation thread. Its worlds are made, run and destroyed there.
class GameThread {
 public:
  // If the render thread is leaving by an exception, this asks the game to stop and waits for it.
  ~GameThread();

  void start(std::function<RunResult()> play);

  // Waits for the end, and throws what the game threw.
  RunResult finish();

  bool finished() const { return finished_; }
  bool abandoned() const { return abandoned_; }

  Signal signal;

 private:
  std::atomic<bool> finished_ = false, abandoned_ = false;
  RunResult result_;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace tercet::detail
