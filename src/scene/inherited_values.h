#pragma once

#include <unordered_map>
#include <vector>

#include "scene/hierarchy.h"

namespace tercet::detail {

// Remembers what follows from each object's ancestors, so that asking for every link of a long chain is not quadratic.
// It is slower than a short walk, so it is for objects that Hierarchy::isDeep().
template <class T>
class InheritedValues {
 public:
  // `inherit(above, slot)` gives a slot's value from its parent's. The root's is given `start`.
  template <class Inherit>
  T of(const Hierarchy& hierarchy, std::uint32_t slot, T start, const Inherit& inherit) {
    for (; slot != kNone && !values_.contains(slot); slot = hierarchy.parent(slot)) path_.push_back(slot);
    T value = slot == kNone ? start : values_.at(slot);
    for (; !path_.empty(); path_.pop_back()) values_[path_.back()] = value = inherit(value, path_.back());
    return value;
  }

  void forget() {
    if (!values_.empty()) values_ = decltype(values_)();
  }

 private:
  std::unordered_map<std::uint32_t, T> values_;
  std::vector<std::uint32_t> path_;
};

}  // namespace tercet::detail
