#pragma once

#include "core/held_bytes.h"
#include "spatial/box_tree.h"

namespace tercet::detail {

// A BoxTree of boxes that may move. One that has moved is kept padded, so most of its moves leave the tree alone,
// and answers include some that are only near.
class MovingBoxes {
 public:
  // Each id at most once between calls of commit(), which must come before tree() is asked anything.
  // An empty box removes it. An item keeps its note, and has exactly its box, until it is placed again.
  void place(std::uint32_t id, const Aabb& box, std::uint32_t note = 0);
  void remove(std::uint32_t id);
  void commit();

  // Not between place() and commit().
  void rename(std::uint32_t id, std::uint32_t unused) {
    if (tree_.has(id)) tree_.rename(id, unused);
  }

  const BoxTree& tree() const { return tree_; }

  std::size_t heldBytes() const { return heldBy(tree_, waiting_); }

 private:
  void rebuild();

  BoxTree tree_;
  std::vector<BoxTree::Item> waiting_;
};

}  // namespace tercet::detail
