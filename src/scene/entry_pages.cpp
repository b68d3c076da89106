#include "scene/entry_pages.h"

#include <fmt/core.h>
#include <tercet/core/result.h>

#include <mutex>

namespace tercet::detail {
namespace {

// Which of the directory's pages are free. It is never destroyed, since a static object may hold a world to the very
// end.
struct FreePages {
  static FreePages& instance() {
    static FreePages& pages = *new FreePages;
    return pages;
  }

  std::mutex mutex;
  std::vector<std::uint32_t> givenBack;
  std::uint32_t neverUsed = 1;
};

}  // namespace

constinit EntryDirectory entryDirectory;

void EntryPages::addPage() {
  const auto firstSlot = static_cast<std::uint32_t>(capacity());
  Column::reserve(capacity() + 1);
  FreePages& free = FreePages::instance();
  const std::lock_guard lock(free.mutex);
  if (free.givenBack.empty()) {
    if (free.neverUsed == EntryDirectory::kPages)
      fail(fmt::format("a program's worlds can together hold at most {} objects",
                       (EntryDirectory::kPages - 1) * kPageSize));
    free.givenBack.push_back(free.neverUsed++);
  }
  numbers_.push_back(free.givenBack.back());
  free.givenBack.pop_back();
  entryDirectory.entries[numbers_.back()] = &(*this)[firstSlot];
  entryDirectory.firstSlots[numbers_.back()] = firstSlot;
}

EntryPages::~EntryPages() {
  FreePages& free = FreePages::instance();
  const std::lock_guard lock(free.mutex);
  free.givenBack.insert(free.givenBack.end(), numbers_.rbegin(), numbers_.rend());
}

}  // namespace tercet::detail
