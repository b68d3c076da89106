#include "debugger/scene/tree_rows.h"

#include <algorithm>

namespace tercet::detail {

void TreeRows::leave() {
  TreeRows fresh;
  fresh.unfolded_ = std::move(unfolded_);
  *this = std::move(fresh);
}

bool TreeRows::isUnfolded(std::uint32_t slot) const {
  if (graph_->hierarchy.firstChild(slot) == kNone) return false;
  const auto found = unfolded_.find(slot);
  return slot == kRootSlot || (found != unfolded_.end() && found->second == graph_->entry(slot).generation);
}

void TreeRows::setUnfolded(const Spatial& object, bool unfolded) {
  const std::uint32_t slot = SceneGraph::slotOf(object);
  if (unfolded) {
    unfolded_[slot] = graph_->entry(slot).generation;
  } else {
    unfolded_.erase(slot);
  }
}

// Its own, or that of the highest folded object above it.
std::uint32_t TreeRows::rowOf(std::uint32_t slot) const {
  for (std::uint32_t above = graph_->hierarchy.parent(slot); above != kNone; above = graph_->hierarchy.parent(above)) {
    if (!isUnfolded(above)) slot = above;
  }
  return slot;
}

// What is deleted while the game is paused stays in the hierarchy until the next tick, so both ways step over it.
std::uint32_t TreeRows::rowAfter(std::uint32_t slot) const {
  do {
    slot = graph_->hierarchy.next(slot, kRootSlot, isUnfolded(slot));
  } while (slot != kNone && !graph_->alive(slot));
  return slot;
}

std::uint32_t TreeRows::rowBefore(std::uint32_t slot) const {
  const Hierarchy& tree = graph_->hierarchy;
  do {
    const std::uint32_t parent = tree.parent(slot);
    if (tree.firstChild(parent) == slot) return parent == kRootSlot ? kNone : parent;
    slot = tree.previousSibling(slot);
    while (isUnfolded(slot)) slot = tree.previousSibling(tree.firstChild(slot));
  } while (!graph_->alive(slot));
  return slot;
}

// When the top row's object has gone, the nearest that is known takes its place.
std::uint32_t TreeRows::findTop() const {
  if (top_) return rowOf(SceneGraph::slotOf(*top_));
  if (topRow_ == 0) return rowAfter(kRootSlot);
  for (const Row& row : rows_) {
    if (row.object) return rowOf(SceneGraph::slotOf(*row.object));
  }
  for (std::size_t post = topRow_ / kRowsBetweenPosts; post < posts_.size(); ++post) {
    if (posts_[post]) return rowOf(SceneGraph::slotOf(*posts_[post]));
  }
  return rowAfter(kRootSlot);
}

std::span<const TreeRows::Row> TreeRows::layOut(std::size_t room) {
  room_ = room;
  top_ = refTo(findTop());
  rows_.clear();
  if (!top_) return rows_;

  std::size_t filled = 0;
  for (std::uint32_t slot = SceneGraph::slotOf(*top_); slot != kNone && filled < room; slot = rowAfter(slot)) ++filled;
  scrollBy(-static_cast<int>(room - filled));
  countMore();

  const Hierarchy& tree = graph_->hierarchy;
  std::uint32_t slot = findTop();
  int depth = 0;
  for (std::uint32_t above = tree.parent(slot); above != kRootSlot; above = tree.parent(above)) ++depth;
  while (slot != kNone && rows_.size() <= room) {
    rows_.push_back({refTo(slot), depth, tree.firstChild(slot) != kNone, isUnfolded(slot)});
    const std::uint32_t next = rowAfter(slot);
    ++depth;
    for (std::uint32_t above = slot; next != kNone && above != tree.parent(next); above = tree.parent(above)) --depth;
    slot = next;
  }
  rowCount_ = std::max(rowCount_, topRow_ + rows_.size());
  if (slot == kNone && rows_.size() <= room) topRow_ = rowCount_ - rows_.size();
  return rows_;
}

void TreeRows::scrollBy(int rows) {
  std::uint32_t slot = findTop();
  if (slot == kNone) return;
  for (std::uint32_t next = 0; rows > 0 && (next = rowAfter(slot)) != kNone; --rows, ++topRow_) slot = next;
  for (std::uint32_t next = 0; rows < 0 && (next = rowBefore(slot)) != kNone; ++rows) {
    slot = next;
    topRow_ -= std::min<std::size_t>(topRow_, 1);
  }
  if (rowBefore(slot) == kNone) topRow_ = 0;
  top_ = refTo(slot);
}

void TreeRows::scrollTo(std::size_t row) {
  rows_.clear();
  const std::size_t post = posts_.empty() ? 0 : std::min(row / kRowsBetweenPosts, posts_.size() - 1);
  topRow_ = post * kRowsBetweenPosts;
  top_ = post == 0 ? nullptr : posts_[post];
  scrollBy(static_cast<int>(std::min(row - topRow_, kRowsBetweenPosts)));
}

void TreeRows::reveal(const Spatial& object) {
  const std::uint32_t slot = SceneGraph::slotOf(object);
  if (slot == kRootSlot) return;
  for (std::uint32_t above = graph_->hierarchy.parent(slot); above != kRootSlot;
       above = graph_->hierarchy.parent(above))
    setUnfolded(*graph_->object(above), true);

  // The row just past either end is scrolled in, so that the arrow keys do not jump.
  const std::uint32_t top = findTop();
  if (rowBefore(top) == slot) return scrollBy(-1);
  std::size_t row = 0;
  for (std::uint32_t at = top; at != kNone && row <= room_; at = rowAfter(at), ++row) {
    if (at == slot) return scrollBy(row == room_ ? 1 : 0);
  }
  top_ = refTo(slot);
  topRow_ = std::max(topRow_, room_);
  scrollBy(-static_cast<int>(room_ / 2));
}

Ref<Spatial> TreeRows::neighbour(const Spatial& object, bool after) const {
  const std::uint32_t slot = SceneGraph::slotOf(object);
  if (slot == kRootSlot) return refTo(rowAfter(slot));
  return refTo(after ? rowAfter(rowOf(slot)) : rowBefore(rowOf(slot)));
}

// It goes on from its last post that is still there.
void TreeRows::countMore() {
  while (postsCounted_ > 0 && !posts_[postsCounted_ - 1]) --postsCounted_;
  std::uint32_t slot = postsCounted_ == 0 ? rowAfter(kRootSlot) : rowOf(SceneGraph::slotOf(*posts_[--postsCounted_]));
  const std::uint32_t top = findTop();
  std::size_t row = postsCounted_ * kRowsBetweenPosts;
  for (const std::size_t last = row + kCensusRowsInAFrame; slot != kNone && row <= last; slot = rowAfter(slot), ++row) {
    if (slot == top) topRow_ = row;
    if (row % kRowsBetweenPosts != 0) continue;
    if (postsCounted_ == posts_.size()) posts_.emplace_back();
    posts_[postsCounted_++] = refTo(slot);
  }
  rowCount_ = slot == kNone ? row : std::max(rowCount_, row);
  if (slot == kNone) posts_.resize(std::exchange(postsCounted_, 0));
}

}  // namespace tercet::detail
