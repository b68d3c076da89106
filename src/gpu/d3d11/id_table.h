#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace tercet::detail::gpu {

// Things by id, from 1. A removed one's id is used again.
template <class Id, class Thing>
class IdTable {
 public:
  Id add(Thing thing) {
    if (free_.empty()) {
      things_.emplace_back(std::move(thing));
      return Id{static_cast<std::uint32_t>(things_.size())};
    }
    const Id id = free_.back();
    free_.pop_back();
    things_[indexOf(id)] = std::move(thing);
    return id;
  }

  void remove(Id id) {
    if (!find(id)) return;
    things_[indexOf(id)].reset();
    free_.push_back(id);
  }

  Thing* find(Id id) { return indexOf(id) < things_.size() && things_[indexOf(id)] ? &*things_[indexOf(id)] : nullptr; }

  template <class Visit>
  void forEach(const Visit& visit) {
    for (std::optional<Thing>& thing : things_) {
      if (thing) visit(*thing);
    }
  }

 private:
  static std::size_t indexOf(Id id) { return static_cast<std::size_t>(id) - 1; }

  std::vector<std::optional<Thing>> things_;
  std::vector<Id> free_;
};

}  // namespace tercet::detail::gpu
