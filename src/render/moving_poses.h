#pragma once

#include <cmath>

#include "core/column.h"
#include "frame/packet.h"
#include "render/affine.h"

namespace tercet::detail {

// The renderer's copy of every local transform, and the way each is moving in the latest packet.
// The work of extrapolating is left until a transform is asked for, which only visible ones are.
class MovingPoses {
 public:
  struct Pose {
    Vec3 position{0};
    std::uint32_t movingIn = 0;  // the packet's stamp, plus a Turn
    Quat rotation = kNoRotation;
  };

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
  void setLeeway(std::uint32_t slot, float metres) { motions_.edit(slot).leeway = metres; }
  void clearLeeway(std::uint32_t slot) {
    if (motions_[slot].leeway != kNoLeeway) setLeeway(slot, kNoLeeway);
  }

  void prefetch(std::uint32_t slot) const {
    detail::prefetch(&poses_[slot]);
    detail::prefetch(&motions_[slot]);
  }

  const Pose& pose(std::uint32_t slot) const { return poses_[slot]; }

  bool moving(std::uint32_t slot) const { return (poses_[slot].movingIn & ~kTurnMask) == packet_; }
  bool turning(std::uint32_t slot) const { return moving(slot) && poses_[slot].movingIn != packet_ + kNoTurn; }
  Vec3 step(std::uint32_t slot) const { return moving(slot) ? motions_[slot].step : Vec3(0); }
  Float4 step4(std::uint32_t slot) const { return moving(slot) ? Float4::load(&motions_[slot].step).xyz() : Float4(0); }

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
    const Pose& pose = poses_[slot];
    Float4 position = Float4::load(&pose.position), rotation = Float4::load(&pose.rotation);
    if (const std::uint32_t turn = pose.movingIn - packet_; turn <= kTurnMask) {
      const Motion& motion = motions_[slot];
      position = position.xyz() + Float4::load(&motion.step).xyz() * Float4(phase);
      if (turn != kNoTurn) rotation = quatProduct(turnOver(motion, turn, rotation, phase), rotation);
    }
    return Affine::fromPose(position, rotation);
  }

  std::size_t heldBytes() const { return heldBy(poses_, motions_, scales_); }

 private:
  // What a Motion's `source` holds.
  enum Turn : std::uint32_t { kNoTurn, kFromPrevious, kByVelocity, kTurnMask };
  static constexpr std::uint32_t kStampStep = kTurnMask + 1;
  static constexpr float kNoLeeway = -1;

  struct Motion {
    Vec3 step{0};  // in one tick
    float leeway = kNoLeeway;
    Quat source = kNoRotation;  // the previous rotation; or in x, y and z, the angular velocity for one tick
  };

  struct Scale {
    Vec3 value{1}, step{0};
    std::uint32_t changingIn = 0;
  };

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

  Column<Pose> poses_;
  SparseColumn<Motion> motions_;
  SparseColumn<Scale> scales_;
  std::uint32_t packet_ = kStampStep;  // the latest one's stamp
  std::uint32_t tick_ = 0;
  float perTick_ = 1;  // one over the number of ticks since the packet before
  bool interpolating_ = false;
};

}  // namespace tercet::detail
