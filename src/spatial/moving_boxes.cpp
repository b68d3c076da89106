#include "spatial/moving_boxes.h"

namespace tercet::detail {
namespace {

// With room all round, and more on the side that it has left `before` by.
Aabb paddedForMotion(const Aabb& box, const Aabb& before) {
  const Vec3 size = box.size();
  const float room = std::min(0.1f * std::max({size.x, size.y, size.z}), 0.5f) + 0.01f;
  const Vec3 ahead = glm::clamp(box.center() - before.center(), -5 * room, 5 * room);
  return {box.min - room + glm::min(ahead, 0.0f), box.max + room + glm::max(ahead, 0.0f)};
}

}  // namespace

void MovingBoxes::place(std::uint32_t id, const Aabb& box, std::uint32_t note) {
  if (box.empty()) return remove(id);
  if (!tree_.has(id)) return waiting_.push_back({box, id, note});
  tree_.eraseNote(id);
  const Aabb before = tree_.box(id);
  if (!before.contains(box)) waiting_.push_back({paddedForMotion(box, before), id});
}

void MovingBoxes::remove(std::uint32_t id) {
  if (tree_.has(id)) tree_.remove(id);
}

void MovingBoxes::commit() {
  // Building takes about half as long for each box as moving one does, and gives the better tree.
  if (waiting_.size() > 64 && waiting_.size() > tree_.size() / 2) return rebuild();
  for (const BoxTree::Item& item : waiting_) {
    remove(item.id);
    tree_.insert(item);
  }
  waiting_.clear();
}

void MovingBoxes::rebuild() {
  SparseColumn<bool> replaced;
  for (const BoxTree::Item& item : waiting_) replaced.edit(item.id) = true;
  for (const BoxTree::Item& item : tree_.items()) {
    if (!replaced[item.id]) waiting_.push_back(item);
  }
  tree_.build(std::exchange(waiting_, {}));
}

}  // namespace tercet::detail
