#pragma once

#include <atomic>
#include <map>
#include <thread>

#include "render/recorded_engine.h"
#include "support/eventually.h"

namespace tercet::test {

// Draws on a thread of its own, and keeps one frame of each packet that it gets. A packet's number is the red of its
// background. The flags are relaxed so that they order nothing that the engine does not.
class StallingRenderer {
 public:
  explicit StallingRenderer(RecordedEngine& engine) : thread_([this, &engine] { run(engine); }) {}
  ~StallingRenderer() { finish(); }

  void setStalled(bool stalled) { stalled_.store(stalled, std::memory_order_relaxed); }

  bool comesToDraw(int number) const {
    return eventually([&] { return drawn_.load(std::memory_order_relaxed) == number; });
  }

  // By number.
  const std::map<int, RecordedFrame>& finish() {
    stopping_.store(true, std::memory_order_relaxed);
    if (thread_.joinable()) thread_.join();
    return frames_;
  }

 private:
  void run(RecordedEngine& engine) {
    for (; !stopping_.load(std::memory_order_relaxed); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      if (stalled_.load(std::memory_order_relaxed)) continue;
      RecordedFrame frame = engine.draw();
      const auto number = static_cast<int>(frame.background.r);
      if (!frames_.try_emplace(number, std::move(frame)).second) engine.draw(0.5f);
      drawn_.store(number, std::memory_order_relaxed);
    }
  }

  std::atomic<bool> stalled_ = true, stopping_ = false;
  std::atomic<int> drawn_ = 0;
  std::map<int, RecordedFrame> frames_;
  std::thread thread_;  // last, so that it starts when the rest is there
};

}  // namespace tercet::test
