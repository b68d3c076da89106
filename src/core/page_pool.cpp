#include "core/page_pool.h"

#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <vector>

#include "core/large_pages.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kBlockBytes = 4 * kLargePage;

// Larger pages come from the heap. Under AddressSanitizer all do, so that it can see them freed.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kLargestPooled = 0;
#else
constexpr std::size_t kLargestPooled = kLargePage / 8;
#endif

class PagePool {
 public:
  // Never destroyed, since a static object may hold pages to the very end.
  static PagePool& instance() {
    static PagePool& pool = *new PagePool;
    return pool;
  }

  void* take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (void*& first = firstFree_[bytes]; first) {
      void* const page = first;
      std::memcpy(&first, page, sizeof first);
      return page;
    }
    const std::size_t room = (bytes + kPageAlignment - 1) / kPageAlignment * kPageAlignment;
    if (bytesLeft_ < room) addBlock();
    bytesLeft_ -= room;
    return blocks_.back() + (kBlockBytes - bytesLeft_ - room);
  }

  void giveBack(void* page, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    void*& first = firstFree_.find(bytes)->second;
    std::memcpy(page, &first, sizeof first);
    first = page;
  }

 private:
  void addBlock() {
    blocks_.push_back(static_cast<std::byte*>(::operator new(kBlockBytes, std::align_val_t(kLargePage))));
    preferLargePages(blocks_.back(), kBlockBytes);
    bytesLeft_ = kBlockBytes;
  }

  std::mutex mutex_;
  std::vector<std::byte*> blocks_;
  std::size_t bytesLeft_ = 0;               // in the last block
  std::map<std::size_t, void*> firstFree_;  // by size; a free page begins with the address of the next
};

}  // namespace

void* takePage(std::size_t bytes) {
  if (bytes > kLargestPooled) return ::operator new(bytes, std::align_val_t(kPageAlignment));
  return PagePool::instance().take(bytes);
}

void givePageBack(void* page, std::size_t bytes) noexcept {
  if (bytes > kLargestPooled) return ::operator delete(page, std::align_val_t(kPageAlignment));
  PagePool::instance().giveBack(page, bytes);
}

}  // namespace tercet::detail
