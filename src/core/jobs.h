#pragma once

#include <cstddef>
#include <memory>

namespace tercet::detail {

// Spreads long loops over worker threads. Several threads may use one Jobs at once.
class Jobs {
 public:
  // `threads` share each loop, the caller among them. 0 leaves one core for the engine's other thread.
  explicit Jobs(int threads);
  ~Jobs();

  // Calls body(begin, end) over disjoint ranges that cover 0..count. Results must not depend on where they are cut.
  template <class Body>
  void forRanges(std::size_t count, const Body& body) {
    if (!arena_ || count < 2 * kGrain) return body(std::size_t{0}, count);
    spread(count, &body, [](const void* erased, std::size_t begin, std::size_t end) {
      (*static_cast<const Body*>(erased))(begin, end);
    });
  }

 private:
  // Waking a worker costs about as much as this many iterations of the engine's loops.
  static constexpr std::size_t kGrain = 4096;

  void spread(std::size_t count, const void* body, void (*call)(const void*, std::size_t, std::size_t));

  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace tercet::detail
