#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/column.h"
#include "core/large_vector.h"
#include "core/slots.h"
#include "physics/collider_traits.h"
#include "physics/placed_shape.h"
#include "physics/shape_tests.h"
#include "spatial/box_pairs.h"
#include "spatial/moving_boxes.h"

namespace tercet::detail {

// Every collider in a world, by id, and what is near what.
class Colliders {
 public:
  using Traits = ColliderTraits;

  // A move touches only the second half.
  struct alignas(128) Record {
    std::uint32_t traits = 0;
    alignas(16) PlacedShape placed{};
    PlacedShape::Extent extent{};
  };

  // set() and remove() may move what the getters refer to.
  void set(std::uint32_t id, const Collider& collider, const Transform& pose);
  void remove(std::uint32_t id);
  void move(std::uint32_t id, const Transform& pose);

  // One collider, for a move with no turn. Threads may slide different ones side by side.
  class Slider {
   public:
    Slider(Record& record, TaggedBox& box) : record_(record), box_(box) {}

    const Transform& pose() const { return record_.placed.pose; }
    const Aabb& bounds() const { return box_.box; }

    // If it returns true, finishSlide() must follow.
    bool slide(const Vec3& position) {
      record_.placed.pose.position = position;
      record_.extent.place({position, 0}, box_.box);
      return (box_.tag & (kMobile | kStale)) != (kMobile | kStale);
    }

   private:
    Record& record_;
    TaggedBox& box_;
  };
  std::optional<Slider> slider(std::uint32_t id) {
    const std::uint32_t index = index_[id];
    return index == kNone ? std::nullopt : std::optional(Slider(records_[index], boxes_[index]));
  }
  void finishSlide(std::uint32_t id) {
    makeMobile(id);
    noteStale(boxes_[index_[id]]);
  }

  // Asks memory for what a slide will touch, if it has the id.
  void prefetchSlide(std::uint32_t id) const {
    if (const std::uint32_t index = index_[id]; index != kNone) {
      prefetch(&records_[index].extent);
      prefetch(&boxes_[index]);
    }
  }

  // From now on it is kept among the things that move.
  void makeMobile(std::uint32_t id);

  std::size_t count() const { return boxes_.size(); }
  bool has(std::uint32_t id) const { return index_[id] != kNone; }

  // For an id that it has.
  const Record& record(std::uint32_t id) const { return records_[index_[id]]; }
  const PlacedShape& placed(std::uint32_t id) const { return record(id).placed; }
  const Traits& traits(std::uint32_t id) const { return traitsOf(boxes_[index_[id]].tag); }
  const Aabb& bounds(std::uint32_t id) const { return boxes_[index_[id]].box; }
  bool mobile(std::uint32_t id) const { return (boxes_[index_[id]].tag & kMobile) != 0; }

  // Appends those whose bounds touch `box`, in no set order.
  void near(const Aabb& box, std::vector<std::uint32_t>& found);
  void mobileNear(const Aabb& box, std::vector<std::uint32_t>& found);

  // What cast() and nearest() come upon. A box that is not turned needs only its small entry to be read, and not even
  // that if it has never moved.
  struct Found {
    std::uint32_t id;
    const Traits& traits;
    const Aabb& bounds;
    bool fillsBounds;
    const PlacedShape& placed;
  };
  Found found(std::uint32_t index) const {
    const TaggedBox& box = boxes_[index];
    return {box.id, traitsOf(box.tag), box.box, (box.tag & kFillsBounds) != 0, records_[index].placed};
  }

  Found found(const BoxTree::Item& item) const {
    if (item.note == 0) return found(item.id);
    return {item.note % kMaxSlots, traits_[item.note / kMaxSlots - 1], item.box, true, records_[item.id].placed};
  }

  // As in BoxTree. The items are for found().
  void cast(const Ray& ray, Vec3 halfSize, float maxDistance, BoxTree::Visit visit);
  void nearest(Vec3 point, float maxDistance, BoxTree::Visit visit);

  // The pairs that are both accepted, meet by their masks, and whose shapes touch. Valid until the next call.
  template <class Accept>
  std::span<const BoxPair> pairs(Jobs& jobs, const Accept& accept) {
    const std::span<BoxPair> found = pairFinder_.find(boxes_, jobs);
    const auto end = std::remove_if(found.begin(), found.end(), [&](const BoxPair& pair) {
      const Traits &first = traitsOf(pair.first.tag), &second = traitsOf(pair.second.tag);
      return !(first.meets(second) && accept(pair.first.id, first) && accept(pair.second.id, second) &&
               ((pair.first.tag & pair.second.tag & kFillsBounds) != 0 ||
                shapesTouch(placed(pair.first.id), placed(pair.second.id))));
    });
    return {found.begin(), end};
  }

  std::size_t heldBytes() const { return heldBy(index_, boxes_, records_, stale_, still_, mobile_); }

 private:
  // A box's tag is these flags and, above them, the number of its traits.
  enum Tag : std::uint32_t { kMobile = 1, kStale = 2, kFillsBounds = 4, kTraitsStep = 8 };

  const Traits& traitsOf(std::uint32_t tag) const { return traits_[tag / kTraitsStep]; }
  static std::uint32_t noteFor(const TaggedBox& box);
  void noteStale(TaggedBox& box);
  void refreshTrees();
  void appendNear(const MovingBoxes& among, const Aabb& box, std::vector<std::uint32_t>& found);

  SparseColumn<std::uint32_t> index_{kNone};
  LargeVector<TaggedBox> boxes_;
  LargeVector<Record> records_;
  TraitsTable traits_;

  // The trees hold indices, which spares a query one wait for memory. They catch up when they are next asked.
  std::vector<std::uint32_t> stale_;
  MovingBoxes still_, mobile_;
  BoxPairs pairFinder_;
};

}  // namespace tercet::detail
