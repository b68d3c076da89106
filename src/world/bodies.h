#pragma once

#include <span>
#include <vector>

#include "core/jobs.h"
#include "core/large_vector.h"
#include "core/slab.h"
#include "scene/transforms.h"

namespace tercet::detail {

struct Motion {
  Vec3 velocity{0}, acceleration{0}, angularVelocity{0};

  bool operator==(const Motion&) const = default;
};

// The objects that move by themselves. One whose Motion is all zero is not here, unless it is held.
class Bodies {
 public:
  struct Body {
    std::uint32_t slot;
    Motion motion;
    Quat turn;  // in one tick
  };

  explicit Bodies(float tickSeconds) : seconds_(tickSeconds) {}

  bool has(std::uint32_t slot) const { return index_[slot] != kNone; }
  Motion motion(std::uint32_t slot) const {
    return !has(slot) ? Motion{} : held(slot) ? held_[index_[slot] - kHeld] : bodies_[index_[slot]].motion;
  }
  void setMotion(std::uint32_t slot, const Motion& motion);

  // An object that is held is moved by something else, such as physics. Its Motion is only kept here.
  bool held(std::uint32_t slot) const { return has(slot) && index_[slot] >= kHeld; }
  void hold(std::uint32_t slot);
  void letGo(std::uint32_t slot);

  // Those that are not held.
  std::span<const Body> all() const { return bodies_; }

  // Advances each by one tick. It is exact for a constant acceleration, so a path does not depend on the tick rate.
  void integrate(Transforms& transforms, Jobs& jobs);

  std::size_t heldBytes() const { return heldBy(bodies_, held_, index_); }

 private:
  static constexpr std::uint32_t kHeld = 1u << 31;  // added to a place in held_

  float seconds_;
  LargeVector<Body> bodies_;
  Slab<Motion> held_;
  SparseColumn<std::uint32_t> index_{kNone};
};

}  // namespace tercet::detail
