#include "world/tweens/due_heap.h"

namespace tercet::detail {

void DueHeap::set(std::uint32_t id, std::uint64_t tick, std::uint64_t order) {
  if (places_[id] == 0) entries_.emplace_back();
  settle(places_[id] != 0 ? places_[id] - 1 : entries_.size() - 1, {tick, order, id});
}

void DueHeap::remove(std::uint32_t id) {
  const std::uint32_t place = places_[id];
  if (place == 0) return;
  places_.reset(id);
  const Entry last = entries_.back();
  entries_.pop_back();
  if (last.id != id) settle(place - 1, last);
}

std::optional<std::uint32_t> DueHeap::takeDue(std::uint64_t tick) {
  if (entries_.empty() || entries_[0].tick > tick) return std::nullopt;
  const std::uint32_t id = entries_[0].id;
  remove(id);
  return id;
}

std::optional<std::uint64_t> DueHeap::tickOf(std::uint32_t id) const {
  if (places_[id] == 0) return std::nullopt;
  return entries_[places_[id] - 1].tick;
}

// Moves the hole at `at` up or down to where `entry` belongs.
void DueHeap::settle(std::size_t at, Entry entry) {
  for (; at > 0 && entry.before(entries_[(at - 1) / 2]); at = (at - 1) / 2) put(at, entries_[(at - 1) / 2]);
  for (std::size_t child = 2 * at + 1; child < entries_.size(); child = 2 * at + 1) {
    if (child + 1 < entries_.size() && entries_[child + 1].before(entries_[child])) ++child;
    if (!entries_[child].before(entry)) break;
    put(at, entries_[child]);
    at = child;
  }
  put(at, entry);
}

void DueHeap::put(std::size_t at, const Entry& entry) {
  entries_[at] = entry;
  places_.edit(entry.id) = static_cast<std::uint32_t>(at + 1);
}

}  // namespace tercet::detail
