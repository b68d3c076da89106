#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/held_bytes.h"
#include "core/page_pool.h"

namespace tercet::detail {

// An array indexed by slot, kept in pages: growth copies nothing, and elements never move.
template <class T>
class Column {
 public:
  static constexpr std::uint32_t kPageSize = 1024;

  // The index must be below a size given to reserve().
  T& operator[](std::uint32_t index) { return (*pages_[index / kPageSize]).items[index % kPageSize]; }
  const T& operator[](std::uint32_t index) const { return (*pages_[index / kPageSize]).items[index % kPageSize]; }

  std::size_t capacity() const { return pages_.size() * kPageSize; }

  // New elements are value-initialised.
  void reserve(std::size_t size) {
    while (capacity() < size) pages_.push_back(makePage<Page>());
  }

  std::size_t heldBytes() const { return heldBy(pages_) + pages_.size() * sizeof(Page); }

 private:
  struct alignas(kPageAlignment) Page {
    std::array<T, kPageSize> items{};
  };
  std::vector<PagePtr<Page>> pages_;
};

// A Column for what most slots leave at its default: a page exists only once one of its elements has been edited.
template <class T>
class SparseColumn {
 public:
  explicit SparseColumn(T fallback = T{}) : fallback_(fallback) {}

  const T& operator[](std::uint32_t index) const {
    return holds(index) ? (*pages_[index / kPageSize]).items[index % kPageSize] : fallback_;
  }

  T& edit(std::uint32_t index) {
    if (!holds(index)) [[unlikely]] {
      addPage(index / kPageSize);
    }
    return (*pages_[index / kPageSize]).items[index % kPageSize];
  }

  void reset(std::uint32_t index) {
    if (holds(index)) edit(index) = fallback_;
  }

  std::size_t heldBytes() const { return heldBy(pages_) + pageCount_ * sizeof(Page); }

 private:
  static constexpr std::uint32_t kPageSize = 512;
  struct alignas(kPageAlignment) Page {
    std::array<T, kPageSize> items;
  };

  bool holds(std::uint32_t index) const { return index / kPageSize < pages_.size() && pages_[index / kPageSize]; }

  void addPage(std::size_t page) {
    pages_.resize(std::max(pages_.size(), page + 1));
    pages_[page] = makePage<Page>();
    pages_[page]->items.fill(fallback_);
    ++pageCount_;
  }

  std::vector<PagePtr<Page>> pages_;
  T fallback_;
  std::size_t pageCount_ = 0;
};

}  // namespace tercet::detail
