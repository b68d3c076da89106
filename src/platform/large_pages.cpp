// Built into the core module, which all others use.
#include "core/large_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace tercet::detail {

#ifdef __linux__
namespace {

void adviseWholePages(void* memory, std::size_t bytes, std::size_t page, int advice) {
  if (std::align(page, page, memory, bytes)) madvise(memory, bytes - bytes % page, advice);
}

}  // namespace

void preferLargePages(void* memory, std::size_t bytes) { adviseWholePages(memory, bytes, kLargePage, MADV_HUGEPAGE); }

void discardPages(const void* memory, std::size_t bytes) {
  adviseWholePages(const_cast<void*>(memory), bytes, static_cast<std::size_t>(sysconf(_SC_PAGESIZE)), MADV_DONTNEED);
}
#else
void preferLargePages(void*, std::size_t) {}
void discardPages(const void*, std::size_t) {}
#endif

}  // namespace tercet::detail
