#include "render/moving_poses.h"

namespace tercet::detail {

void MovingPoses::beginPacket(const Packet& packet) {
  if (++packet_ == 0) packet_ = 1;
  tick_ = static_cast<std::uint32_t>(packet.tick);
  perTick_ = 1 / static_cast<float>(packet.span);
  interpolating_ = packet.stage.graphics.smoothing == Smoothing::Interpolate;
}

void MovingPoses::setScale(const ScaleRecord& record) {
  const bool changing = record.tick == tick_ && (record.scale.steady || interpolating_);
  scales_.edit(record.slot()) = {record.scale.value, record.scale.step, changing ? packet_ : 0};
}

Quat MovingPoses::largeTurn(Quat whole, float share) {
  if (whole.w < 0) whole = -whole;  // the short way round
  const Vec3 axis(whole.x, whole.y, whole.z);
  return axisAngle(axis, 2 * std::atan2(glm::length(axis), whole.w) * share);
}

}  // namespace tercet::detail
