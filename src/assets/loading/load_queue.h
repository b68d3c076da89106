#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace tercet::detail {

// On a loading thread: whether its world is ending. Long work looks now and then, and gives up.
bool loadAbandoned();

// Does slow work on threads of its own, which start with the first job, and finishes each job on the caller's.
class LoadQueue {
 public:
  ~LoadQueue() { abandon(); }

  // `work` may be null. `finish` is called and destroyed on this thread alone, so it may hold anything.
  void add(std::function<void()> work, std::function<void()> finish);

  // Finishes jobs in the order of adding, up to the first whose work goes on; with `wait`, all of them.
  // Those that a `finish` adds are left for the next call.
  void deliver(bool wait);

  // For good: no job is finished after this.
  void abandon();

 private:
  struct Job {
    std::future<void> work;
    std::function<void()> finish;
  };

  void serve();

  std::deque<Job> jobs_;
  std::vector<std::thread> threads_;
  std::atomic<bool> abandoned_ = false;

  std::mutex mutex_;
  std::condition_variable added_;
  std::deque<std::packaged_task<void()>> waiting_;
};

}  // namespace tercet::detail
