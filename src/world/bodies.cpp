#include "world/bodies.h"

namespace tercet::detail {

void Bodies::setMotion(std::uint32_t slot, const Motion& motion) {
  if (held(slot)) {
    held_[index_[slot] - kHeld] = motion;
    return;
  }
  if (motion == Motion{}) {
    if (!has(slot)) return;
    bodies_[index_[slot]] = bodies_.back();
    index_.edit(bodies_.back().slot) = index_[slot];
    index_.reset(slot);
    bodies_.pop_back();
    return;
  }
  if (!has(slot)) {
    index_.edit(slot) = static_cast<std::uint32_t>(bodies_.size());
    bodies_.push_back({slot, {}, kNoRotation});
  }
  Body& body = bodies_[index_[slot]];
  if (motion.angularVelocity != body.motion.angularVelocity) {
    body.turn = axisAngle(motion.angularVelocity, glm::length(motion.angularVelocity) * seconds_);
  }
  body.motion = motion;
}

void Bodies::hold(std::uint32_t slot) {
  if (held(slot)) return;
  const Motion kept = motion(slot);
  setMotion(slot, {});
  index_.edit(slot) = kHeld + held_.add(Motion(kept));
}

void Bodies::letGo(std::uint32_t slot) {
  if (!held(slot)) return;
  const Motion kept = motion(slot);
  held_.remove(index_[slot] - kHeld);
  index_.reset(slot);
  setMotion(slot, kept);
}

void Bodies::integrate(Transforms& transforms, Jobs& jobs) {
  const auto advance = [&transforms, seconds = seconds_](Body& body) {
    Transforms::Pose& pose = transforms.edit(body.slot);
    const Vec3 gain = body.motion.acceleration * seconds;
    pose.position += (body.motion.velocity + gain * 0.5f) * seconds;
    body.motion.velocity += gain;
    if (body.turn == kNoRotation) return;
    const Float4 turned = quatProduct(Float4::load(&body.turn), Float4::load(&pose.rotation));
    const float length = std::sqrt((turned * turned).sum().get<0>());
    (length <= 0 ? Float4::load(&body.turn) : turned / Float4(length)).store(&pose.rotation);
  };
  if (!jobs.spreads(bodies_.size())) {  // one pass, then
    for (Body& body : bodies_) {
      transforms.note(body.slot, Transforms::kIntegrated);
      advance(body);
    }
    return;
  }
  for (const Body& body : bodies_) transforms.note(body.slot, Transforms::kIntegrated);
  jobs.forRanges(bodies_.size(), [&](std::size_t begin, std::size_t end) {
    for (Body& body : std::span(bodies_).subspan(begin, end - begin)) advance(body);
  });
}

}  // namespace tercet::detail
