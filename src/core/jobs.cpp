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
  const int sharing = threads == 0 ? cores - 1 : std::min(threads, cores);
  if (sharing > 1) arena_ = std::make_shared<Arena>(sharing);
  wideArena_ = threads == 0 && cores > 1 ? std::make_shared<Arena>(cores) : arena_;
}

Jobs::~Jobs() = default;

void Jobs::spread(Arena& arena, std::size_t count, std::size_t grain,
                  FunctionRef<void(std::size_t, std::size_t)> body) {
  using Range = tbb::blocked_range<std::size_t>;
  arena.execute([&] {
    tbb::parallel_for(Range(0, count, grain), [&](const Range& range) { body(range.begin(), range.end()); });
  });
}

}  // namespace tercet::detail
