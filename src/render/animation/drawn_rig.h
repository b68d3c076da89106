#pragma once

#include <memory>

#include "assets/animation/pose_bounds.h"
#include "core/scratch_vector.h"
#include "render/affine.h"

namespace tercet::detail {

// Turns a Rig's local poses into what the vertex shader reads.
class DrawnRig {
 public:
  explicit DrawnRig(std::shared_ptr<const Rig> rig);

  const Rig& rig() const { return *rig_; }
  PoseBounds& bounds() const { return bounds_; }

  // The matrices that a pose takes, with the object's own at their head.
  std::uint32_t size() const { return rig_->poseSize; }

  // Writes all but that first one. `links` is scratch space.
  void write(const LocalPose& pose, ScratchVector<Affine>& links, Affine* drawn) const;
  void writeSaved(Affine* drawn) const { std::copy(saved_.begin() + 1, saved_.end(), drawn + 1); }

  Affine nodeMatrix(const LocalPose& pose, std::size_t node) const;

 private:
  struct Link {
    Affine before;
    int parent;
    bool direct;  // `before` does nothing

    // To its parent's space, from its three values in a LocalPose.
    Affine matrix(const Float4* values) const {
      Affine local = Affine::fromPose(values[0], values[1]);
      const Float4 scale = values[2] + Float4(0, 0, 0, 1);
      local = {{local.rows[0] * scale, local.rows[1] * scale, local.rows[2] * scale}};
      return direct ? local : before * local;
    }
  };
  struct Joint {
    Affine offset;
    int link;
    std::uint32_t place;
  };

  std::shared_ptr<const Rig> rig_;
  mutable PoseBounds bounds_;  // which fills as clips are first played
  std::vector<Link> links_;
  std::vector<Joint> joints_;
  std::vector<std::uint32_t> dualPlaces_;
  std::vector<Affine> saved_;
};

}  // namespace tercet::detail
