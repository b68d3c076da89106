#pragma once

#include <forward_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/column.h"
#include "core/function_ref.h"
#include "core/slab.h"

namespace tercet::detail {

// Objects' names, each stored once, and the slots that have a name in any letter case, in the order they got it.
class NameIndex {
 public:
  const std::string& name(std::uint32_t slot) const { return named_[slot].spelling ? *named_[slot].spelling : empty_; }

  // An empty name takes the slot out of the index.
  void set(std::uint32_t slot, std::string_view name);

  std::uint32_t first(std::string_view name) const;
  std::uint32_t next(std::uint32_t slot) const { return named_[slot].next; }

  // Gives first() of each name that starts with `prefix`, in alphabetical order.
  void forEachStartingWith(std::string_view prefix, FunctionRef<void(std::uint32_t first)> visit);

  std::size_t heldBytes() const { return heldBy(index_, named_) + (sorted_ ? heldBy(*sorted_) : 0); }

 private:
  struct Alphabetical {
    bool operator()(std::string_view a, std::string_view b) const;
  };
  struct Folded {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const;
    bool operator()(std::string_view a, std::string_view b) const;
  };
  struct Namesakes {
    std::uint32_t first = kNone, last = kNone;
    std::forward_list<std::string> spellings;
  };
  struct Named {
    const std::string* spelling = nullptr;
    std::uint32_t previous = kNone, next = kNone;
  };

  void remove(std::uint32_t slot, const Named& named);

  std::unordered_map<std::string, Namesakes, Folded, Folded> index_;
  std::optional<std::set<std::string_view, Alphabetical>> sorted_;  // its keys; kept only once a prefix is asked for
  SparseColumn<Named> named_;
  std::size_t longest_ = 0;  // of any name so far; it spares hashing every tail of a long path
  std::string empty_;
};

}  // namespace tercet::detail
