#include "physics/colliders.h"

#include <algorithm>

#include "physics/shape_tests.h"

namespace tercet::detail {

void Colliders::set(std::uint32_t id, const Collider& collider, const Transform& pose) {
  if (!collider.shape) return remove(id);
  if (!has(id)) {
    index_.edit(id) = static_cast<std::uint32_t>(boxes_.size());
    boxes_.push_back({{}, id, 0});
    placed_.emplace_back();
    traits_.emplace_back();
  }
  (mobile(id) ? mobile_ : still_).remove(id);
  placed_[index_[id]].shape = collider.shape;
  traits_[index_[id]] = Traits::of(collider);
  move(id, pose);
}

void Colliders::remove(std::uint32_t id) {
  if (!has(id)) return;
  (mobile(id) ? mobile_ : still_).remove(id);
  const std::uint32_t index = index_[id];
  index_.edit(boxes_.back().id) = index;
  index_.reset(id);
  const auto takeOut = [index](auto& all) {
    std::swap(all[index], all.back());
    all.pop_back();
  };
  takeOut(boxes_);
  takeOut(placed_);
  takeOut(traits_);
}

void Colliders::move(std::uint32_t id, const Transform& pose) {
  const std::uint32_t index = index_[id];
  PlacedShape& placed = placed_[index];
  TaggedBox& box = boxes_[index];
  placed.pose = pose;
  box.box = placed.bounds();
  const bool fills = placed.shape.kind() == Shape::Kind::Box && pose.rotation == kNoRotation;
  box.tag = (box.tag & ~std::uint32_t{kFillsBounds}) | (fills ? kFillsBounds : 0u);
  noteStale(box);
}

void Colliders::makeMobile(std::uint32_t id) {
  TaggedBox& box = boxes_[index_[id]];
  if ((box.tag & kMobile) != 0) return;
  still_.remove(id);
  box.tag |= kMobile;
  noteStale(box);
}

void Colliders::noteStale(TaggedBox& box) {
  if ((box.tag & kStale) != 0) return;
  box.tag |= kStale;
  stale_.push_back(box.id);
  // Colliders that come and go in a world that asks nothing must not lengthen the list for ever.
  if (stale_.size() > 2 * boxes_.size() + 1024) refreshTrees();
}

void Colliders::refreshTrees() {
  if (stale_.empty()) return;
  for (const std::uint32_t id : stale_) {
    if (!has(id)) continue;
    TaggedBox& box = boxes_[index_[id]];
    if ((box.tag & kStale) != 0) ((box.tag & kMobile) != 0 ? mobile_ : still_).place(id, box.box);
    box.tag &= ~std::uint32_t{kStale};
  }
  stale_.clear();
  still_.commit();
  mobile_.commit();
}

void Colliders::near(const Aabb& box, std::vector<std::uint32_t>& found) {
  appendNear(still_, box, found);
  appendNear(mobile_, box, found);
}

void Colliders::mobileNear(const Aabb& box, std::vector<std::uint32_t>& found) { appendNear(mobile_, box, found); }

void Colliders::appendNear(const MovingBoxes& among, const Aabb& box, std::vector<std::uint32_t>& found) {
  refreshTrees();
  const auto first = static_cast<std::ptrdiff_t>(found.size());
  among.tree().overlap(box, found);
  const auto apart = [&](std::uint32_t id) { return !bounds(id).overlaps(box); };
  found.erase(std::remove_if(found.begin() + first, found.end(), apart), found.end());
}

void Colliders::cast(const Ray& ray, Vec3 halfSize, float maxDistance, BoxTree::Visit visit) {
  refreshTrees();
  mobile_.tree().cast(ray, halfSize, still_.tree().cast(ray, halfSize, maxDistance, visit), visit);
}

void Colliders::nearest(Vec3 point, float maxDistance, BoxTree::Visit visit) {
  refreshTrees();
  mobile_.tree().nearest(point, still_.tree().nearest(point, maxDistance, visit), visit);
}

std::span<const IdPair> Colliders::pairs(FunctionRef<bool(std::uint32_t, const Traits&)> accept) {
  const std::span<IdPair> found = pairFinder_.find(boxes_);
  std::size_t count = 0;
  for (const auto [a, b] : found) {
    const TaggedBox &first = boxes_[a], &second = boxes_[b];
    if (traits_[a].meets(traits_[b]) && accept(first.id, traits_[a]) && accept(second.id, traits_[b]) &&
        ((first.tag & second.tag & kFillsBounds) != 0 || shapesTouch(placed_[a], placed_[b]))) {
      found[count++] = {first.id, second.id};
    }
  }
  return found.first(count);
}

}  // namespace tercet::detail
