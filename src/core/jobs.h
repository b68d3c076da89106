#pragma once

#include <cstddef>
#include <memory>

#include "core/function_ref.h"

namespace tercet::detail {

// Spreads long loops over worker threads. Several threads may use one Jobs at once.
class Jobs {
 public:
  // `threads` share each loop, the caller among them. With 0, forRanges() leaves one core for the engine's
  // other thread, and forTasks() uses all.
  explicit Jobs(int threads);
  ~Jobs();

  // Whether forRanges() would use more than the calling thread.
  bool spreads(std::size_t count) const { return arena_ && count >= 2 * kGrain; }

  // Calls body(begin, end) over disjoint ranges that cover 0..count. Results must not depend on where they are cut.
  template <class Body>
  void forRanges(std::size_t count, const Body& body) {
    if (!spreads(count)) return body(std::size_t{0}, count);
    spread(*arena_, count, kGrain, body);
  }

  // Calls body(task) for each of 0..count. Each task should be long, a tenth of a millisecond or more.
  template <class Body>
  void forTasks(std::size_t count, const Body& body) {
    const auto each = [&](std::size_t begin, std::size_t end) {
      for (std::size_t task = begin; task < end; ++task) body(task);
    };
    wideArena_&& count > 1 ? spread(*wideArena_, count, 1, each) : each(0, count);
  }

 private:
  // Waking a worker costs about as much as this many iterations of the engine's loops.
  static constexpr std::size_t kGrain = 4096;

  struct Arena;
  static void spread(Arena& arena, std::size_t count, std::size_t grain,
                     FunctionRef<void(std::size_t, std::size_t)> body);

  std::shared_ptr<Arena> arena_, wideArena_;
};

}  // namespace tercet::detail
