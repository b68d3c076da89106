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
    std::uint32_t movingIn = 0;  // the number of the packet
    Quat rotation = kNoRotation;
  };

  struct Motion {
    enum class Turn : std::uint32_t { None, FromPrevious, ByVelocity };

    Vec3 step{0};  // in one tick
    Turn turn = Turn::None;
    Quat source = kNoRotation;  // the previous rotation; or in x, y and z, the angular velocity for one tick
  };

  void reserve(std::size_t slots) { poses_.reserve(slots); }

  // Everything from earlier packets comes to rest. Velocities and scales go in before poses.
  void beginPacket(const Packet& packet);
  void setVelocity(const VelocityRecord& record) {
    const bool turns = record.angular != Vec3(0);
    motions_.edit(record.slot) = {record.linear, turns ? Motion::Turn::ByVelocity : Motion::Turn::None,
                                  Quat(0, record.angular)};
  }
  void setScale(const ScaleRecord& record);
  void resetScale(std::uint32_t slot) { scales_.reset(slot); }

  // Returns the step that it takes in one tick.
  Vec3 setPose(const PoseRecord& record) {
    Pose& pose = poses_[record.slot()];
    const std::uint32_t sources = sourcesOfMotion(record.tag);
    Vec3 step(0);
    if (sources != 0) {
      Motion& motion = motions_.edit(record.slot());
      if (!(sources & PoseRecord::kHasVelocity)) motion = {};
      if (sources & PoseRecord::kSteadyPosition) motion.step = (record.position - pose.position) * perTick_;
      if (sources & PoseRecord::kSteadyRotation) {
        motion.turn = Motion::Turn::FromPrevious;
        motion.source = pose.rotation;
      }
      step = motion.step;
    }
    pose = {record.position, sources != 0 ? packet_ : 0, record.rotation};
    return step;
  }

  const Pose& pose(std::uint32_t slot) const { return poses_[slot]; }
  const Motion& motion(std::uint32_t slot) const { return motions_[slot]; }
  bool moving(std::uint32_t slot) const { return poses_[slot].movingIn == packet_; }
  bool turning(std::uint32_t slot) const { return moving(slot) && motions_[slot].turn != Motion::Turn::None; }
  Vec3 step(std::uint32_t slot) const { return moving(slot) ? motions_[slot].step : Vec3(0); }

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
    if (pose.movingIn != packet_) return Affine::fromPose(pose.position, pose.rotation);
    const Motion& motion = motions_[slot];
    return Affine::fromPose(pose.position + motion.step * phase,
                            turnOver(motion, pose.rotation, phase) * pose.rotation);
  }

 private:
  struct Scale {
    Vec3 value{1}, step{0};
    std::uint32_t changingIn = 0;
  };

  // Which of a record's ways of telling its motion are to be used, as PoseRecord flags.
  std::uint32_t sourcesOfMotion(std::uint32_t tag) const {
    constexpr std::uint32_t kDifference = PoseRecord::kSteadyPosition | PoseRecord::kSteadyRotation;
    if (tag & (PoseRecord::kSettled | PoseRecord::kCut)) {
      return tag & PoseRecord::kSettled || interpolating_ ? 0 : tag & PoseRecord::kHasVelocity;
    }
    return interpolating_ ? kDifference : tag & (kDifference | PoseRecord::kHasVelocity);
  }

  // The rotation that the motion makes in `ticks`, of any length. Small angles, the usual case, need no trigonometry.
  Quat turnOver(const Motion& motion, Quat now, float ticks) const {
    if (motion.turn == Motion::Turn::FromPrevious) {
      const Quat whole = now * glm::conjugate(motion.source);
      const Vec3 tangent = Vec3(whole.x, whole.y, whole.z) * (1 / whole.w);  // of half the angle, along the axis
      const float share = ticks * perTick_, squared = glm::dot(tangent, tangent);
      if (!(squared < kSmallHalfAngleSquared)) return largeTurn(whole, share);
      return {1, tangent * (share * (1 + (share * share - 1) * squared * (1.0f / 3)))};
    }
    if (motion.turn == Motion::Turn::None) return kNoRotation;
    const Vec3 half = Vec3(motion.source.x, motion.source.y, motion.source.z) * (0.5f * ticks);
    const float squared = glm::dot(half, half);
    if (!(squared < kSmallHalfAngleSquared)) return axisAngle(half, 2 * std::sqrt(squared));
    return {1, half * (1 + squared * (1.0f / 3))};
  }
  static Quat largeTurn(Quat whole, float share);

  // Below it, two terms of the tangent's series are within 0.0001 radians.
  static constexpr float kSmallHalfAngleSquared = 0.01f;

  Column<Pose> poses_;
  SparseColumn<Motion> motions_;
  SparseColumn<Scale> scales_;
  std::uint32_t packet_ = 1, tick_ = 0;
  float perTick_ = 1;  // one over the number of ticks since the packet before
  bool interpolating_ = false;
};

}  // namespace tercet::detail
