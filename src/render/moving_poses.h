#pragma once

#include <cmath>

#include "core/column.h"
#include "frame/packet.h"
#include "render/affine.h"
#include "render/pose_table.h"

namespace tercet::detail {

// The renderer's copy of every local transform, and the way each is moving in the latest packet.
// The work of extrapolating is left until a transform is asked for, which only visible ones are.
class MovingPoses {
 public:
  using Pose = PoseTable::Pose;

  void reserve(std::size_t slots) { poses_.reserve(slots); }

  // Everything from earlier packets comes to rest. Velocities and scales go in before poses.
  void beginPacket(const Packet& packet);
  void setVelocity(const VelocityRecord& record);
  void setScale(const ScaleRecord& record);
  void resetScale(std::uint32_t slot) { scales_.reset(slot); }

  // Sets the poses of the first `count` records. Lists in `escaped` the slots that need new bounds, and returns how
  // many. The others have moved only within their leeway.
  std::size_t setPoses(std::span<const PoseRecord> records, std::size_t count, std::uint32_t* escaped);

  // How far, along any axis, a moving object's origin may go before its bounds fail to cover it.
  void setLeeway(std::uint32_t slot, float metres) { editMotion(slot).leeway = metres; }
  void clearLeeway(std::uint32_t slot) {
    if (poses_.hasMotion(slot)) setLeeway(slot, PoseTable::kNoLeeway);
  }

  void prefetch(std::uint32_t slot) const { detail::prefetch(&pose(slot)); }

  const Pose& pose(std::uint32_t slot) const { return poses_.pose(slot); }

  bool moving(std::uint32_t slot) const { return (pose(slot).movingIn & ~kTurnMask) == packet_; }
  bool turning(std::uint32_t slot) const { return moving(slot) && pose(slot).movingIn != packet_ + kNoTurn; }
  Float4 step(std::uint32_t slot) const {
    return moving(slot) ? Float4::load(&PoseTable::motionBeside(pose(slot)).step).xyz() : Float4(0);
  }

  Vec3 scale(std::uint32_t slot) const { return scales_[slot].value; }
  Vec3 scaleStep(std::uint32_t slot) const {
    return scales_[slot].changingIn == packet_ ? scales_[slot].step : Vec3(0);
  }

  // On any axis, at any phase.
  float largestScale(std::uint32_t slot) const {
    const Vec3 most = glm::abs(scale(slot)) + kMaxPhase * glm::abs(scaleStep(slot));
    return std::isnan(most.x + most.y + most.z) ? NAN : std::fmax(most.x, std::fmax(most.y, most.z));
  }

  // Whether any part of the transform depends on the phase.
  bool changing(std::uint32_t slot) const { return moving(slot) || scales_[slot].changingIn == packet_; }

  // At `phase` ticks after the latest one. The scale never passes through zero on the way.
  Vec3 scaleAt(std::uint32_t slot, float phase) const {
    const Vec3 now = scale(slot), then = now + scaleStep(slot) * phase;
    return phase > 0 ? then * Vec3(glm::greaterThan(then * now, Vec3(0))) : then;
  }
  Affine poseAt(std::uint32_t slot, float phase) const {
    const Pose& pose = poses_.pose(slot);
    Float4 position = Float4::load(&pose.position), rotation = Float4::load(&pose.rotation);
    if (const std::uint32_t turn = pose.movingIn - packet_; turn <= kTurnMask) {
      const Motion& motion = PoseTable::motionBeside(pose);
      position = position.xyz() + Float4::load(&motion.step).xyz() * Float4(phase);
      if (turn != kNoTurn) rotation = quatProduct(turnOver(motion, turn, rotation, phase), rotation);
    }
    return Affine::fromPose(position, rotation);
  }

  // The same for four at once, to within rounding. Returns one bit for each: whether it is moving.
  int posesAt(const std::array<std::uint32_t, 4>& slots, float phase, Affine* matrices) const;

  std::size_t heldBytes() const { return heldBy(poses_, scales_); }

 private:
  // What a Motion's `source` holds.
  enum Turn : std::uint32_t { kNoTurn, kFromPrevious, kByVelocity, kTurnMask };
  static constexpr std::uint32_t kStampStep = kTurnMask + 1;

  using Motion = PoseTable::Motion;

  struct Scale {
    Vec3 value{1}, step{0};
    std::uint32_t changingIn = 0;
  };

  // How far setPoses() has come. Records from `end` to `last` are only looked ahead at.
  struct Run {
    const PoseRecord *next, *end, *last;
    std::uint32_t* escaped;
  };

  Motion& editMotion(std::uint32_t slot) { return poses_.withMotion(slot)[1].motion; }
  void lookAhead(const PoseRecord* record, const PoseRecord* last) const;
  void setStill(Run& run);
  template <bool ByDifference, bool Dense>
  void setMoving(Run& run, std::uint32_t sources);

  // The rotation that the motion makes in `ticks`, of any length. Small angles, the usual case, need no trigonometry.
  Float4 turnOver(const Motion& motion, std::uint32_t turn, Float4 now, float ticks) const {
    const Float4 source = Float4::load(&motion.source), unitW(0, 0, 0, 1), third(1.0f / 3);
    if (turn == kFromPrevious) {
      const Float4 whole = quatProduct(now, source * Float4(-1, -1, -1, 1)), share(ticks * perTick_);
      const Float4 tangent = (whole / whole.splat<3>()).xyz();  // of half the angle, along the axis
      const Float4 squared = (tangent * tangent).sum();
      if (!(squared.get<0>() < kSmallHalfAngleSquared)) return shareOfTurn(whole, ticks * perTick_);
      return unitW + tangent * (share + (share * share - Float4(1)) * share * third * squared);
    }
    const Float4 half = source * Float4(0.5f * ticks), squared = (half * half).sum();
    if (!(squared.get<0>() < kSmallHalfAngleSquared))
      return Float4(axisAngle(half.vec3(), 2 * std::sqrt(squared.get<0>())));
    return unitW + half * (Float4(1) + squared * third);
  }
  static Float4 shareOfTurn(Float4 whole, float share);

  // Below it, two terms of the tangent's series are within 0.0001 radians.
  static constexpr float kSmallHalfAngleSquared = 0.01f;

  PoseTable poses_;
  SparseColumn<Scale> scales_;
  std::uint32_t packet_ = kStampStep;  // the latest one's stamp
  std::uint32_t tick_ = 0;
  float perTick_ = 1;  // one over the number of ticks since the packet before
  bool interpolating_ = false;
};

}  // namespace tercet::detail
