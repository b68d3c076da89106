#include "core/jobs.h"

#include <tbb/blocked_range.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace tercet::detail {

struct Jobs::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Jobs::Jobs(int threads) {
  const int cores = tbb::info::default_concurrency();
  threads = threads == 0 ? cores - 1 : std::min(threads, cores);
  if (threads > 1) arena_ = std::make_unique<Arena>(threads);
}

Jobs::~Jobs() = default;

void Jobs::spread(std::size_t count, const void* body, void (*call)(const void*, std::size_t, std::size_t)) {
  using Range = tbb::blocked_range<std::size_t>;
  arena_->execute([&] {
    tbb::parallel_for(Range(0, count, kGrain), [&](const Range& range) { call(body, range.begin(), range.end()); });
  });
}

}  // namespace tercet::detail
