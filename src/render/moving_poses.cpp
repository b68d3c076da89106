#include "render/moving_poses.h"

namespace tercet::detail {
namespace {

// Which of a record's ways of telling its motion are to be used, as PoseRecord flags.
std::uint32_t sourcesOfMotion(std::uint32_t tag, bool interpolating) {
  constexpr std::uint32_t kDifference = PoseRecord::kSteadyPosition | PoseRecord::kSteadyRotation;
  if (tag & (PoseRecord::kSettled | PoseRecord::kCut)) {
    return tag & PoseRecord::kSettled || interpolating ? 0 : tag & PoseRecord::kHasVelocity;
  }
  return interpolating ? kDifference : tag & (kDifference | PoseRecord::kHasVelocity);
}

}  // namespace

void MovingPoses::beginPacket(const Packet& packet) {
  packet_ += kStampStep;
  if (packet_ == 0) {  // after 200 days at 60 Hz, when old stamps would pass for new
    for (std::uint32_t slot = 0; slot < poses_.capacity(); ++slot) {
      poses_[slot].movingIn = 0;
      if (scales_[slot].changingIn != 0) scales_.edit(slot).changingIn = 0;
    }
    packet_ = 2 * kStampStep;
  }
  tick_ = static_cast<std::uint32_t>(packet.tick);
  perTick_ = 1 / static_cast<float>(packet.span);
  interpolating_ = packet.stage.graphics.smoothing == Smoothing::Interpolate;
}

void MovingPoses::setVelocity(const VelocityRecord& record) {
  Motion& motion = motions_.edit(record.slot);
  motion.step = record.linear;
  motion.source = Quat(0, record.angular);
}

// The loop that runs for every moving object.
std::size_t MovingPoses::setPoses(std::span<const PoseRecord> records, std::size_t count, std::uint32_t* escaped) {
  constexpr std::size_t kLookAhead = 32, kRecordsAhead = 96;
  const std::uint32_t packet = packet_;
  const bool interpolating = interpolating_;
  const Float4 perTick(perTick_);
  std::size_t escapedCount = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const PoseRecord& record = records[i];
    const std::uint32_t slot = record.slot(), sources = sourcesOfMotion(record.tag, interpolating);
    if (i + kRecordsAhead < records.size()) {
      detail::prefetch(&records[i + kRecordsAhead]);
      // The processor sees for itself what is coming when slots are in order.
      if (const std::uint32_t coming = records[i + kLookAhead].slot(); coming != slot + kLookAhead) prefetch(coming);
    }
    Pose& pose = poses_[slot];
    const Float4 position = Float4::load(&record.position).xyz(), rotation = Float4::load(&record.rotation);
    std::uint32_t movingIn = 0;
    bool covered = false;
    if (sources != 0) {
      Motion& motion = motions_.edit(slot);
      const Float4 distance = position - Float4::load(&pose.position).xyz();
      Float4 step(0);
      movingIn = packet;
      if (sources & PoseRecord::kHasVelocity) {
        step = Float4::load(&motion.step).xyz();
        if (lanesDiffering(Float4::load(&motion.source), Float4(0)) != 0) movingIn = packet + kByVelocity;
      }
      if (sources & PoseRecord::kSteadyPosition) step = distance * perTick;
      if (sources & PoseRecord::kSteadyRotation) {
        movingIn = packet + kFromPrevious;
        Float4::load(&pose.rotation).store(&motion.source);
      }
      const Float4 leeway = Float4(motion.leeway) - distance.abs().largest();
      const Float4 zeroUnlessNan = (distance + rotation) * Float4(0);
      covered = (pose.movingIn & ~kTurnMask) == packet - kStampStep &&
                lanesAtMost(step.abs() * Float4(kMaxPhase) + zeroUnlessNan, leeway) == 15;
      (step + leeway.w()).store(&motion.step);
    }
    position.tagged(movingIn).store(&pose.position);
    rotation.store(&pose.rotation);
    if (!covered) escaped[escapedCount++] = slot;
  }
  return escapedCount;
}

void MovingPoses::setScale(const ScaleRecord& record) {
  const bool changing = record.tick == tick_ && (record.scale.steady || interpolating_);
  scales_.edit(record.slot()) = {record.scale.value, record.scale.step, changing ? packet_ : 0};
}

Float4 MovingPoses::shareOfTurn(Float4 whole, float share) {
  if (whole.get<3>() < 0) whole = whole * Float4(-1);  // the short way round
  return Float4(axisAngle(whole.vec3(), 2 * std::atan2(glm::length(whole.vec3()), whole.get<3>()) * share));
}

}  // namespace tercet::detail
