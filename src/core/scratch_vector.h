#pragma once

#include <memory>
#include <vector>

namespace tercet::detail {

template <class T>
struct UninitializedAllocator : std::allocator<T> {
  template <class U>
  void construct(U* at) {
    ::new (at) U;
  }
};

// A vector whose resize() does not zero elements that are about to be written.
template <class T>
using ScratchVector = std::vector<T, UninitializedAllocator<T>>;

}  // namespace tercet::detail
