#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace tercet::detail {

// On a loading thread: whether its world is ending. Long work looks now and then, and gives up.
bool loadAbandoned();

// Does slow work on threads of its own, which start with the first job, and finishes each job on the caller's.
class LoadQueue {
 public:
  // Whether the game asked for a job, or a file that changed did.
  enum class Cause : std::uint8_t { Load, Reload };

  struct Delivered {
    std::uint64_t loads = 0, reloads = 0;
  };

  ~LoadQueue() { abandon(); }

  // `work` may be null. `finish` is called and destroyed on this thread alone, so it may hold anything.
  void add(std::function<void()> work, std::function<void()> finish, Cause cause = Cause::Load);

  // Finishes jobs in the order of adding, up to the first whose work goes on; with `wait`, all of them.
  // Those that a `finish` adds are left for the next call.
  // With `loads`, as in a replay, it finishes exactly that many loads if there are so many, however long they take.
  void deliver(bool wait, std::optional<std::uint64_t> loads = std::nullopt);

  // By the last deliver(), a job that threw included.
  const Delivered& delivered() const { return delivered_; }

  // For good: no job is finished after this.
  void abandon();

 private:
  struct Job {
    std::future<void> work;
    std::function<void()> finish;
    Cause cause;
  };

  void serve();

  std::deque<Job> jobs_;
  Delivered delivered_;
  std::vector<std::thread> threads_;
  std::atomic<bool> abandoned_ = false;

  std::mutex mutex_;
  std::condition_variable added_;
  std::deque<std::packaged_task<void()>> waiting_;
};

}  // namespace tercet::detail
