#pragma once

#include "physics/touch.h"
#include "world/collision/collider_sync.h"

namespace tercet::detail {

class RigidBodies;

// Finds what the colliders that changed in a tick are touching, where one of the two has a listener.
// Physics supplies the solid contacts of bodies; triggers and massless colliders are tested here.
class TouchFinder {
 public:
  struct Found : Touch {  // with a < b
    bool trigger = false;
    bool passed = false;  // they met during the tick, and are apart again
    float when = 1;       // as a share of the tick
  };

  TouchFinder(ColliderSync& sync, const RigidBodies& bodies) : sync_(sync), bodies_(bodies) {}

  void listen(std::uint32_t slot);
  void release(std::uint32_t slot);
  bool listens(std::uint32_t slot) const { return listens_[slot]; }

  // Once in each tick. Of pairs that touched before, only those that still do are given. In order of a and b.
  using Touched = FunctionRef<bool(std::uint32_t a, std::uint32_t b)>;
  std::span<const Found> find(Touched touchedBefore);

  // The colliders that find() looked at.
  std::span<const std::uint32_t> examined() const { return examined_; }

  // For a pair with one of those, which find() did not give: whether they have parted, or were not tested.
  bool parted(std::uint32_t a, std::uint32_t b, bool trigger);

  // Takes in the changes, as find() does first.
  void updateWatchers();

 private:
  void examine(std::uint32_t slot, Touched touchedBefore);
  void test(std::uint32_t slot, std::uint32_t other, bool touchedBefore);
  bool leftToPhysics(std::uint32_t a, std::uint32_t b);
  Vec3 travelOf(std::uint32_t slot);
  void add(Found found);

  ColliderSync& sync_;
  const RigidBodies& bodies_;
  SparseColumn<bool> listens_, stepped_;
  std::size_t listenerCount_ = 0;

  // With these, the many colliders that do not listen need not look among each other.
  MovingBoxes triggers_, listeners_;

  std::vector<Found> found_;
  std::vector<Touch> solid_;
  std::vector<std::uint32_t> examined_, near_;
};

}  // namespace tercet::detail
