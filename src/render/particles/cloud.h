#pragma once

#include <tercet/core/bounds.h>

#include "frame/particles/particle_changes.h"
#include "render/affine.h"

namespace tercet::detail {

struct ParticleLook;

// The part of a spray that was born between two moments, while its emitter went in a straight line.
struct Cloud {
  // Those that may be alive at some moment, the oldest first.
  struct Living {
    double first = 0;  // its number
    double count = 0;
    double born = 0, spacing = 0;  // seconds: of the first, and from each to the next
  };

  Cloud() = default;
  Cloud(const Spray& whole, std::shared_ptr<const ParticleLook> drawnAs);

  double death() const { return end + spray.style.lifetime.y; }
  bool empty() const { return spray.count == 0 && numberAt(begin) >= numberAt(end); }
  Living livingAt(double seconds) const;
  Vec3 driftedBy(double seconds) const { return drift * static_cast<float>(seconds - posedAt); }

  // Around all that is born between two moments, for as long as it lives.
  Aabb boundsFrom(const Affine& emitterPose, double earliest, double latest) const;

  Aabb bounds;
  Spray spray;
  double begin = 0, end = 0;
  Affine pose = Affine::identity();
  double posedAt = 0;
  Vec3 drift{0};  // of the emitter, in metres a second
  std::shared_ptr<const ParticleLook> look;

 private:
  // The first that is born then or later.
  double numberAt(double seconds) const { return std::ceil(spray.total + spray.rate * (seconds - spray.from)); }
};

}  // namespace tercet::detail
