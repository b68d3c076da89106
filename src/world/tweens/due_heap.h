#pragma once

#include <optional>

#include "core/column.h"

namespace tercet::detail {

// Small numbers that each wait for a tick. Any can be taken out at once, so one that is put off again and again
// leaves nothing behind.
class DueHeap {
 public:
  // Of those due in one tick, the lowest `order` comes first.
  void set(std::uint32_t id, std::uint64_t tick, std::uint64_t order);
  void remove(std::uint32_t id);

  // Takes out the first that is due by `tick`.
  std::optional<std::uint32_t> takeDue(std::uint64_t tick);

  std::optional<std::uint64_t> tickOf(std::uint32_t id) const;
  bool empty() const { return entries_.empty(); }

 private:
  struct Entry {
    std::uint64_t tick, order;
    std::uint32_t id;

    bool before(const Entry& other) const { return tick != other.tick ? tick < other.tick : order < other.order; }
  };

  void settle(std::size_t at, Entry entry);
  void put(std::size_t at, const Entry& entry);

  std::vector<Entry> entries_;
  SparseColumn<std::uint32_t> places_;  // by id: one more than its index, or 0
};

}  // namespace tercet::detail
