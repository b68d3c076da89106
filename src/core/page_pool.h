// Memory for the pages of arrays, cut from large pages. Any thread may use it. A page that is given back is kept for
// the next of its size.
#pragma once

#include <cstddef>
#include <memory>

namespace tercet::detail {

inline constexpr std::size_t kPageAlignment = 64;

void* takePage(std::size_t bytes);
void givePageBack(void* page, std::size_t bytes) noexcept;

// For many short arrays of a few lengths, which then lie close together.
template <class T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <class U>
  PageAllocator(const PageAllocator<U>&) {}

  T* allocate(std::size_t count) { return static_cast<T*>(takePage(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { givePageBack(memory, count * sizeof(T)); }

  bool operator==(const PageAllocator&) const = default;
};

struct PageDeleter {
  template <class Page>
  void operator()(Page* page) const {
    std::destroy_at(page);
    givePageBack(page, sizeof(Page));
  }
};

template <class Page>
using PagePtr = std::unique_ptr<Page, PageDeleter>;

// It is value-initialised.
template <class Page>
PagePtr<Page> makePage() {
  static_assert(alignof(Page) <= kPageAlignment);
  return PagePtr<Page>(::new (takePage(sizeof(Page))) Page());
}

}  // namespace tercet::detail
