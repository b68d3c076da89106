#include "physics/colliders.h"

#include <algorithm>

namespace tercet::detail {

void Colliders::set(std::uint32_t id, const Collider& collider, const Transform& pose) {
  const std::uint32_t traits = traits_.acquire(Traits::of(collider));
  if (has(id)) {
    traits_.release(record(id).traits);
    (mobile(id) ? mobile_ : still_).remove(index_[id]);
  } else {
    index_.edit(id) = static_cast<std::uint32_t>(boxes_.size());
    boxes_.push_back({{}, id, 0});
    records_.emplace_back();
  }
  const std::uint32_t index = index_[id];
  records_[index] = {traits, {collider.shape}};
  boxes_[index].tag = boxes_[index].tag % kTraitsStep + traits * kTraitsStep;
  move(id, pose);
}

void Colliders::remove(std::uint32_t id) {
  (mobile(id) ? mobile_ : still_).remove(index_[id]);
  traits_.release(record(id).traits);
  const std::uint32_t index = index_[id];
  (mobile(boxes_.back().id) ? mobile_ : still_).rename(static_cast<std::uint32_t>(boxes_.size() - 1), index);
  index_.edit(boxes_.back().id) = index;
  index_.reset(id);
  std::swap(boxes_[index], boxes_.back());
  std::swap(records_[index], records_.back());
  boxes_.pop_back();
  records_.pop_back();
}

void Colliders::move(std::uint32_t id, const Transform& pose) {
  Record& record = records_[index_[id]];
  TaggedBox& box = boxes_[index_[id]];
  record.placed.pose = pose;
  record.extent = record.placed.extent();
  record.extent.place({pose.position, 0}, box.box);
  const bool fills = record.placed.shape.kind() == Shape::Kind::Box && pose.rotation == kNoRotation;
  box.tag = (box.tag & ~std::uint32_t{kFillsBounds}) | (fills ? kFillsBounds : 0u);
  noteStale(box);
}

void Colliders::makeMobile(std::uint32_t id) {
  TaggedBox& box = boxes_[index_[id]];
  if ((box.tag & kMobile) != 0) return;
  still_.remove(index_[id]);
  box.tag |= kMobile;
  noteStale(box);
}

// Its id, and above that one more than the number of its traits.
std::uint32_t Colliders::noteFor(const TaggedBox& box) {
  const std::uint64_t note = box.id + std::uint64_t{kMaxSlots} * (box.tag / kTraitsStep + 1);
  const bool plain = (box.tag & (kFillsBounds | kMobile)) == kFillsBounds;
  return plain && note <= std::numeric_limits<std::uint32_t>::max() ? static_cast<std::uint32_t>(note) : 0;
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
    if ((box.tag & kStale) != 0) ((box.tag & kMobile) != 0 ? mobile_ : still_).place(index_[id], box.box, noteFor(box));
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
  std::size_t kept = found.size();
  among.tree().overlap(box, found);
  for (const std::uint32_t index : std::span(found).subspan(kept)) {
    if (boxes_[index].box.overlaps(box)) found[kept++] = boxes_[index].id;
  }
  found.resize(kept);
}

void Colliders::cast(const Ray& ray, Vec3 halfSize, float maxDistance, BoxTree::Visit visit) {
  refreshTrees();
  const BoxTree::Table table{boxes_.data(), sizeof(TaggedBox)};
  mobile_.tree().cast(ray, halfSize, still_.tree().cast(ray, halfSize, maxDistance, visit, table), visit, table);
}

void Colliders::nearest(Vec3 point, float maxDistance, BoxTree::Visit visit) {
  refreshTrees();
  mobile_.tree().nearest(point, still_.tree().nearest(point, maxDistance, visit), visit);
}

}  // namespace tercet::detail
