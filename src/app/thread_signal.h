#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace tercet::detail {

// Lets one thread wait for atomics that another changes.
class Signal {
 public:
  // After the change.
  void notify() {
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
  }

  // Calls `meanwhile` about every hundredth of a second until `ready` holds.
  template <class Ready, class Meanwhile>
  void wait(const Ready& ready, const Meanwhile& meanwhile) {
    // Waking a thread that sleeps takes longer than many whole frames do, so a short wait is spent awake.
    const auto sleepAt = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
    while (std::chrono::steady_clock::now() < sleepAt) {
      if (ready()) return;
      std::this_thread::yield();
    }
    while (!sleep(ready)) meanwhile();
  }

 private:
  template <class Ready>
  bool sleep(const Ready& ready) {
    std::unique_lock lock(mutex_);
    ++sleepers_;
    const bool result = changed_.wait_for(lock, std::chrono::milliseconds(10), ready);
    --sleepers_;
    return result;
  }
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace tercet::detail
