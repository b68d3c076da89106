#pragma once

#include <tercet/core/math.h>

#include <span>
#include <vector>

#include "core/column.h"

namespace tercet::detail {

// Local transforms by slot, and which of them have changed in this tick.
class Transforms {
 public:
  enum Change : std::uint32_t {
    kIntegrated = 0,
    kPositionSet = 1,
    kRotationSet = 2,
    kScaleSet = 4,
    kSetLastTickShift = 3,  // the same three bits, for the tick before
    kCut = 1 << 6,
    kSpawned = 1 << 7,
  };

  struct Pose {
    Vec3 position{0};
    std::uint32_t changes = 0;  // Change bits, below the stamp of the tick that they are from
    Quat rotation = kNoRotation;
  };

  struct Rescaled {
    std::uint32_t slot;
    Vec3 before;
  };

  void spawn(std::uint32_t slot);

  const Pose& pose(std::uint32_t slot) const { return poses_[slot]; }
  const Vec3& scale(std::uint32_t slot) const { return scales_[slot]; }
  Mat4 matrix(std::uint32_t slot) const {
    return Transform{pose(slot).position, pose(slot).rotation, scale(slot)}.matrix();
  }

  // Setting what is already there is no change.
  void setPose(std::uint32_t slot, Vec3 position, Quat rotation) {
    Pose& pose = poses_[slot];
    if (!(std::abs(glm::dot(rotation, rotation) - 1) < 1e-6f)) [[unlikely]] {
      rotation = glm::normalize(rotation);
    }
    const std::uint32_t changes =
        (position != pose.position ? kPositionSet : 0u) | (rotation != pose.rotation ? kRotationSet : 0u);
    if (changes == 0) return;
    note(pose, slot, changes);
    pose.position = position;
    pose.rotation = rotation;
  }
  void setScale(std::uint32_t slot, Vec3 scale);

  void note(std::uint32_t slot, Change change) { note(poses_[slot], slot, change); }

  // For a pose whose change has been noted. Different slots may be edited from different threads.
  Pose& edit(std::uint32_t slot) { return poses_[slot]; }

  bool spawnedNow(std::uint32_t slot) const {
    return (poses_[slot].changes & (kStampMask | kSpawned)) == (stamp_ | kSpawned);
  }
  std::span<const std::uint32_t> changed() const { return changed_; }
  std::span<const Rescaled> rescaled() const { return rescaled_; }

  // Whether the slot's `change` was made in this tick and the last, and so may be expected to go on.
  static bool steady(const Pose& pose, Change change) {
    return (pose.changes & pose.changes >> kSetLastTickShift & change) != 0;
  }

  void forgetChanges();

 private:
  // Stamps spare a pass that would clear last tick's bits.
  static constexpr std::uint32_t kStampStep = 1 << 8, kStampMask = ~(kStampStep - 1);

  void note(Pose& pose, std::uint32_t slot, std::uint32_t changes) {
    if ((pose.changes & kStampMask) != stamp_) {
      // Being placed at a spawn is not the first step of a motion.
      const bool lastTick = (pose.changes & (kStampMask | kSpawned)) == stamp_ - kStampStep;
      pose.changes = stamp_ | (lastTick ? (pose.changes & 7) << kSetLastTickShift : 0);
      changed_.push_back(slot);
    }
    pose.changes |= changes;
  }

  Column<Pose> poses_;
  SparseColumn<Vec3> scales_{Vec3(1)};
  std::vector<std::uint32_t> changed_;
  std::vector<Rescaled> rescaled_;
  std::uint32_t stamp_ = 2 * kStampStep;
};

}  // namespace tercet::detail
