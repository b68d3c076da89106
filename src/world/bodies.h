#pragma once

#include <span>
#include <vector>

#include "core/jobs.h"
#include "core/slab.h"
#include "scene/transforms.h"

namespace tercet::detail {

struct Motion {
  Vec3 velocity{0}, acceleration{0}, angularVelocity{0};

  bool operator==(const Motion&) const = default;
};

// The objects that move by themselves. One whose Motion is all zero is not here.
class Bodies {
 public:
  struct Body {
    std::uint32_t slot;
    Motion motion;
    Quat turn;  // in one tick
  };

  explicit Bodies(float tickSeconds) : seconds_(tickSeconds) {}

  bool has(std::uint32_t slot) const { return index_[slot] != kNone; }
  Motion motion(std::uint32_t slot) const { return has(slot) ? bodies_[index_[slot]].motion : Motion{}; }
  void setMotion(std::uint32_t slot, const Motion& motion);

  std::span<const Body> all() const { return bodies_; }

  // Advances each by one tick. It is exact for a constant acceleration, so a path does not depend on the tick rate.
  void integrate(Transforms& transforms, Jobs& jobs);

 private:
  float seconds_;
  std::vector<Body> bodies_;
  SparseColumn<std::uint32_t> index_{kNone};
};

}  // namespace tercet::detail
