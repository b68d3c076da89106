#include "scene/hierarchy.h"

namespace tercet::detail {

void Hierarchy::link(std::uint32_t slot, std::uint32_t parent) {
  Links& links = links_[slot];
  std::uint32_t& first = links_[parent].firstChild;
  ++version_;
  links.parent = parent;
  links.next = kNone;
  if (first == kNone) {
    first = links.previous = slot;
    return;
  }
  links.previous = std::exchange(links_[first].previous, slot);
  links_[links.previous].next = slot;
}

void Hierarchy::unlink(std::uint32_t slot) {
  Links& links = links_[slot];
  std::uint32_t& first = links_[links.parent].firstChild;
  links_[links.next == kNone ? first : links.next].previous = links.previous;
  (first == slot ? first : links_[links.previous].next) = links.next;
  links.parent = kNone;
}

bool Hierarchy::isAtOrBelow(std::uint32_t slot, std::uint32_t top) const {
  // Walking down from `top` alongside ends the search early when its tree is smaller than the way up is long.
  for (std::uint32_t down = top; slot != kNone && down != kNone; slot = parent(slot), down = next(down, top)) {
    if (slot == top) return true;
  }
  return false;
}

std::uint32_t Hierarchy::next(std::uint32_t slot, std::uint32_t top, bool enterChildren) const {
  if (enterChildren && firstChild(slot) != kNone) return firstChild(slot);
  while (slot != top && nextSibling(slot) == kNone) slot = parent(slot);
  return slot == top ? kNone : nextSibling(slot);
}

}  // namespace tercet::detail
