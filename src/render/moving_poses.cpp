#include "render/moving_poses.h"

namespace tercet::detail {

void MovingPoses::beginPacket(const Packet& packet) {
  if (++packet_ == 0) packet_ = 2;
  tick_ = static_cast<std::uint32_t>(packet.tick);
  perTick_ = 1 / static_cast<float>(packet.span);
  interpolating_ = packet.stage.graphics.smoothing == Smoothing::Interpolate;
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
