// Writes what a step has done into the scene.
#include "world/physics/parent_frame.h"
#include "world/world_state.h"

namespace tercet::detail {

void RigidBodies::writePoses() {
  const std::span<const std::uint32_t> stepped = dynamics_->steppedBodies();
  working_.assign(stepped.begin(), stepped.end());
  for (const std::uint32_t slot : stepped) entryOf(slot).written = steps_;

  // A body that sleeps below one that has moved needs a new local pose, to stay where it is.
  bool anyNested = false;
  for (std::size_t i = 0; i < working_.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows
    for (const std::uint32_t below : entryOf(working_[i]).nested) {
      anyNested = true;
      if (!simulated(below) || bodyAbove(below) != working_[i]) continue;
      if (std::exchange(entryOf(below).written, steps_) != steps_) working_.push_back(below);
    }
  }
  if (anyNested) sortParentsFirst(working_);
  for (const std::uint32_t slot : working_) writePose(entryOf(slot));
}

void RigidBodies::writePose(Entry& entry) {
  const std::uint32_t slot = entry.slot;
  Transforms& transforms = state_.graph.transforms;
  const ParentFrame frame(state_.graph, slot);
  const BodyState state = dynamics_->state(slot);
  entry.local = frame.toLocal(state.pose);
  transforms.note(slot, Transforms::kIntegrated);
  transforms.edit(slot).position = entry.local.position;
  transforms.edit(slot).rotation = entry.local.rotation;
  entry.world = rigidPoseOf(state_.graph, slot);
  writeMotion(entry, frame, state);

  const Vec3 arm = state.pose.position - dynamics_->centerOfMass(slot);
  moved_.push_back({slot, frame.toLocal(glm::cross(frame.spinToWorld(entry.motion.angularVelocity), arm))});
}

void RigidBodies::writeMotion(Entry& entry, const ParentFrame& frame, const BodyState& state) {
  const BodyState borne = frameMotion(entry.slot);
  entry.motion.velocity = frame.toLocal(state.velocity - borne.velocity);
  entry.motion.angularVelocity = frame.spinToLocal(state.angularVelocity - borne.angularVelocity);
  state_.bodies.setMotion(entry.slot, entry.motion);
}

// How a body would move if it were fixed to the body above it. Its own velocities are given against that.
BodyState RigidBodies::frameMotion(std::uint32_t slot) const {
  const std::uint32_t above = bodyAbove(slot);
  if (above == kNone || !simulated(above)) return {};
  BodyState state = dynamics_->state(above);
  state.velocity += glm::cross(state.angularVelocity, dynamics_->centerOfMass(slot) - dynamics_->centerOfMass(above));
  return state;
}

}  // namespace tercet::detail
