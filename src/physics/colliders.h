#pragma once

#include <tercet/physics/collider.h>

#include <span>
#include <vector>

#include "core/column.h"
#include "core/function_ref.h"
#include "physics/placed_shape.h"
#include "spatial/box_pairs.h"
#include "spatial/moving_boxes.h"

namespace tercet::detail {

// Every collider in a world, by id, and what is near what.
class Colliders {
 public:
  // A Collider without its shape.
  struct Traits {
    CollisionLayers layers = 0, mask = 0;
    float friction = 0, bounce = 0;
    bool trigger = false;

    static Traits of(const Collider& collider) {
      return {collider.layers, collider.mask, collider.friction, collider.bounce, collider.trigger};
    }
    bool meets(const Traits& other) const { return (layers & other.mask) != 0 && (other.layers & mask) != 0; }
  };

  // A collider that is given no shape is removed. set() and remove() may move what the getters refer to.
  void set(std::uint32_t id, const Collider& collider, const Transform& pose);
  void remove(std::uint32_t id);
  void move(std::uint32_t id, const Transform& pose);

  // From now on it is kept among the things that move.
  void makeMobile(std::uint32_t id);

  std::size_t count() const { return boxes_.size(); }
  bool has(std::uint32_t id) const { return index_[id] != kNone; }

  // For an id that it has.
  const PlacedShape& placed(std::uint32_t id) const { return placed_[index_[id]]; }
  const Traits& traits(std::uint32_t id) const { return traits_[index_[id]]; }
  const Aabb& bounds(std::uint32_t id) const { return boxes_[index_[id]].box; }
  bool mobile(std::uint32_t id) const { return (boxes_[index_[id]].tag & kMobile) != 0; }

  // Appends those whose bounds touch `box`, in no set order.
  void near(const Aabb& box, std::vector<std::uint32_t>& found);
  void mobileNear(const Aabb& box, std::vector<std::uint32_t>& found);

  // As in BoxTree.
  void cast(const Ray& ray, Vec3 halfSize, float maxDistance, BoxTree::Visit visit);
  void nearest(Vec3 point, float maxDistance, BoxTree::Visit visit);

  // Those that meet by their masks and whose shapes touch. Valid until the next call.
  std::span<const IdPair> pairs(FunctionRef<bool(std::uint32_t id, const Traits&)> accept);

 private:
  enum Tag : std::uint32_t { kMobile = 1, kStale = 2, kFillsBounds = 4 };

  void noteStale(TaggedBox& box);
  void refreshTrees();
  void appendNear(const MovingBoxes& among, const Aabb& box, std::vector<std::uint32_t>& found);

  SparseColumn<std::uint32_t> index_{kNone};
  std::vector<TaggedBox> boxes_;
  std::vector<PlacedShape> placed_;
  std::vector<Traits> traits_;

  // The trees catch up when they are next asked.
  std::vector<std::uint32_t> stale_;
  MovingBoxes still_, mobile_;
  BoxPairs pairFinder_;
};

}  // namespace tercet::detail
