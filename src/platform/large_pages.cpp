// Built into the core module, which all others use.
#include "core/large_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tercet::detail {

void preferLargePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kLargePage = std::size_t{2} << 20;
  if (std::align(kLargePage, kLargePage, memory, bytes)) madvise(memory, bytes - bytes % kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace tercet::detail
