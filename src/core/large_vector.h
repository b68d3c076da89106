#pragma once

#include <memory>
#include <new>
#include <vector>

#include "core/large_pages.h"

namespace tercet::detail {

template <class T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <class U>
  LargeAllocator(const LargeAllocator<U>&) {}

  T* allocate(std::size_t count) {
    if (count < kLargePage / sizeof(T)) return std::allocator<T>().allocate(count);
    void* const memory = ::operator new(count * sizeof(T), std::align_val_t(kLargePage));
    preferLargePages(memory, count * sizeof(T));
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, std::size_t count) {
    if (count < kLargePage / sizeof(T)) return std::allocator<T>().deallocate(memory, count);
    discardPages(memory, count * sizeof(T));
    ::operator delete(memory, std::align_val_t(kLargePage));
  }

  bool operator==(const LargeAllocator&) const = default;
};

// A vector that may hold something for every object. A long one lies in large pages, and leaves nothing behind in the
// heap as it grows.
template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

}  // namespace tercet::detail
