#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/held_bytes.h"
#include "core/large_vector.h"

namespace tercet::detail {

inline constexpr std::uint32_t kNone = 0xffffffff;

// Values named by small numbers, which are reused. add() may move the values.
template <class T>
class Slab {
 public:
  std::uint32_t add(T&& value = T{}) {
    if (free_.empty()) {
      items_.push_back(std::move(value));
      free_.reserve(items_.capacity());  // so that remove() never allocates
      return size() - 1;
    }
    const std::uint32_t id = free_.back();
    free_.pop_back();
    items_[id] = std::move(value);
    return id;
  }

  void remove(std::uint32_t id) {
    items_[id] = T{};
    free_.push_back(id);
  }

  T& operator[](std::uint32_t id) { return items_[id]; }
  const T& operator[](std::uint32_t id) const { return items_[id]; }

  // One more than the highest number ever given out.
  std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
  std::uint32_t liveCount() const { return size() - static_cast<std::uint32_t>(free_.size()); }

  std::size_t heldBytes() const { return heldBy(items_, free_); }

 private:
  LargeVector<T> items_;
  std::vector<std::uint32_t> free_;
};

}  // namespace tercet::detail
