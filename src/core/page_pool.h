// Memory for the pages of arrays, cut from large pages. Any thread may use it. A page that is given back is kept for
// the next of its size.
#pragma once

#include <cstddef>
#include <memory>

namespace tercet::detail {

inline constexpr std::size_t kPageAlignment = 64;

void* takePage(std::size_t bytes);
void givePageBack(void* page, std::size_t bytes) noexcept;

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
