#pragma once

#include "core/column.h"
#include "core/float4.h"
#include "core/slab.h"

namespace tercet::detail {

// Parent and child links by slot. Nothing here recurses, so a tree may have any depth.
class Hierarchy {
 public:
  // Up to so many ancestors, walking up from each of many objects is the quickest way.
  static constexpr int kShallowDepth = 64;

  void reset(std::uint32_t slot) {
    links_.reserve(std::size_t{slot} + 1);
    links_[slot] = {};
  }

  std::uint32_t parent(std::uint32_t slot) const { return links_[slot].parent; }
  std::uint32_t firstChild(std::uint32_t slot) const { return links_[slot].firstChild; }
  std::uint32_t nextSibling(std::uint32_t slot) const { return links_[slot].next; }

  // The first child's is the last child.
  std::uint32_t previousSibling(std::uint32_t slot) const { return links_[slot].previous; }

  // Makes a slot with no parent the last child of `parent`.
  void link(std::uint32_t slot, std::uint32_t parent);
  void unlink(std::uint32_t slot);

  // It differs after each change of parent.
  std::uint64_t version() const { return version_; }

  bool isDeep(std::uint32_t slot) const {
    for (int depth = 0; (slot = parent(slot)) != kNone;) {
      if (++depth > kShallowDepth) return true;
    }
    return false;
  }

  void prefetch(std::uint32_t slot) const { detail::prefetch(&links_[slot]); }
  void prefetchSiblings(std::uint32_t slot) const {  // reads the slot's own links
    if (links_[slot].next != kNone) prefetch(links_[slot].next);
    if (links_[slot].previous != kNone) prefetch(links_[slot].previous);
  }

  bool isAtOrBelow(std::uint32_t slot, std::uint32_t top) const;

  // The slot after `slot` in a depth-first walk of the tree under `top`, or kNone.
  std::uint32_t next(std::uint32_t slot, std::uint32_t top, bool enterChildren = true) const;

  std::size_t heldBytes() const { return heldBy(links_); }

 private:
  struct Links {
    std::uint32_t parent = kNone, firstChild = kNone, next = kNone;
    std::uint32_t previous = kNone;  // the first child's is the last child
  };
  Column<Links> links_;
  std::uint64_t version_ = 0;
};

}  // namespace tercet::detail
