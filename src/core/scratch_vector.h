#pragma once

#include "core/large_vector.h"

namespace tercet::detail {

template <class T>
struct UninitializedAllocator : LargeAllocator<T> {
  using LargeAllocator<T>::LargeAllocator;

  template <class U>
  void construct(U* at) {
    ::new (at) U;
  }
};

// A LargeVector whose resize() does not zero elements that are about to be written.
template <class T>
using ScratchVector = std::vector<T, UninitializedAllocator<T>>;

}  // namespace tercet::detail
