#include "assets/loading/load_queue.h"

#include <algorithm>
#include <utility>

namespace tercet::detail {
namespace {

thread_local const std::atomic<bool>* queueAbandoned = nullptr;

// Two cores belong to the simulation and the renderer.
std::size_t mostLoadingThreads() { return std::clamp(std::thread::hardware_concurrency(), 3U, 6U) - 2; }

}  // namespace

bool loadAbandoned() { return queueAbandoned && queueAbandoned->load(std::memory_order_relaxed); }

void LoadQueue::add(std::function<void()> work, std::function<void()> finish, Cause cause) {
  if (abandoned_) return;
  Job& job = jobs_.emplace_back(Job{{}, std::move(finish), cause});
  if (!work) return;
  {
    const std::lock_guard lock(mutex_);
    job.work = waiting_.emplace_back(std::move(work)).get_future();
  }
  added_.notify_one();
  if (threads_.size() < std::min(jobs_.size(), mostLoadingThreads())) threads_.emplace_back([this] { serve(); });
}

void LoadQueue::deliver(bool wait, std::optional<std::uint64_t> loads) {
  delivered_ = {};
  for (std::size_t left = jobs_.size(); left > 0 && !jobs_.empty(); --left) {
    const std::future<void>& work = jobs_.front().work;
    const bool isLoad = jobs_.front().cause == Cause::Load, owed = loads && delivered_.loads < *loads;
    if (loads && isLoad && !owed) return;
    if (!wait && !owed && work.valid() && work.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    ++(isLoad ? delivered_.loads : delivered_.reloads);
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    if (job.work.valid()) job.work.get();
    job.finish();
  }
}

void LoadQueue::abandon() {
  {
    const std::lock_guard lock(mutex_);
    abandoned_ = true;
  }
  added_.notify_all();
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
  waiting_.clear();
  jobs_.clear();
}

void LoadQueue::serve() {
  queueAbandoned = &abandoned_;
  for (;;) {
    std::unique_lock lock(mutex_);
    added_.wait(lock, [this] { return abandoned_ || !waiting_.empty(); });
    if (abandoned_) return;
    std::packaged_task<void()> work = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    work();
  }
}

}  // namespace tercet::detail
