#pragma once

#include <vector>

#include "scene/hierarchy.h"

namespace tercet::detail {

// Walks down from many objects that may lie below each other, and goes below none of them twice.
class SubtreeWalks {
 public:
  // `visit(slot)` returns whether to go below it.
  template <class Visit>
  void walk(const Hierarchy& hierarchy, std::uint32_t top, const Visit& visit) {
    for (std::uint32_t slot = top; slot != kNone;) {
      const bool enter = visit(slot) && hierarchy.firstChild(slot) != kNone && !entered_[slot];
      if (enter) {
        entered_.edit(slot) = true;
        list_.push_back(slot);
      }
      slot = hierarchy.next(slot, top, enter);
    }
  }

  void forget() {
    for (const std::uint32_t slot : list_) entered_.reset(slot);
    list_.clear();
  }

 private:
  SparseColumn<bool> entered_;
  std::vector<std::uint32_t> list_;
};

}  // namespace tercet::detail
