#include "world/physics/joint_sync.h"

#include <tercet/world/joints.h>

#include <algorithm>

#include "world/physics/parent_frame.h"
#include "world/physics/rigid_bodies.h"

namespace tercet::detail {
namespace {

// A hinge turns about its own Y axis, and Dynamics' about X.
RigidPose hingeAxes() { return {Vec3(0), axisAngle(-kForward, kPi / 2)}; }

}  // namespace

std::uint32_t JointSync::add(std::uint32_t slot) {
  const std::uint32_t id = joints_.add({.slot = slot});
  link(slot, id);
  return id;
}

void JointSync::remove(std::uint32_t id) {
  loosen(id);
  unlink(joints_[id].slot, id);
  joints_.remove(id);
}

JointState& JointSync::edit(std::uint32_t id) {
  JointState& joint = joints_[id];
  if (joint.holds && !std::exchange(joint.listed, true)) listed_.push_back(id);
  return joint;
}

void JointSync::loosen(std::uint32_t id) {
  JointState& joint = joints_[id];
  loose_.push_back(id);
  if (!std::exchange(joint.holds, false)) return;
  if (joint.bodies != std::array{kNone, kNone}) removed_.push_back(id);
  for (std::size_t end = 0; end < 2; ++end) {
    unlink(std::exchange(joint.slots[end], kNone), id);
    unlink(std::exchange(joint.bodies[end], kNone), id);
  }
}

float JointSync::angle(std::uint32_t id) const {
  const JointState& joint = joints_[id];
  const auto gone = [&](std::uint32_t slot) { return slot != kNone && !graph_.object(slot); };
  if (!joint.holds || std::ranges::any_of(joint.slots, gone)) return joint.firstAngle;
  const Quat turn = frameOf(joint, 1).toLocal(frameOf(joint, 0)).rotation;
  return std::remainder(2 * std::atan2(turn.x, turn.w), 2 * kPi);
}

void JointSync::noteMoved(std::uint32_t slot, bool jumped) {
  for (auto [at, last] = links_.equal_range(slot); at != last; ++at) edit(at->second).jumped |= jumped;
}

void JointSync::noteGone(std::uint32_t slot) {
  if (links_.empty()) return;
  std::vector<std::uint32_t> ids;
  for (auto [at, last] = links_.equal_range(slot); at != last; ++at) ids.push_back(at->second);
  for (const std::uint32_t id : ids) {
    JointState& joint = edit(id);
    if (joint.slot != slot && std::ranges::count(joint.slots, slot) == 0) continue;
    joint.broken = true;
    loosen(id);
  }
}

void JointSync::takeHold() {
  for (const std::uint32_t id : loose_) {
    JointState& joint = joints_[id];
    if (joint.slot == kNone || joint.holds || !graph_.alive(joint.slot) || joint.ends[0] == joint.ends[1]) continue;
    joint.broken |=
        std::ranges::any_of(joint.ends, [](const Ref<Spatial>& end) { return !end && end != Ref<Spatial>(); });
    if (joint.broken) continue;
    const RigidPose frame = rigidPoseOf(graph_, joint.slot) * hingeAxes();
    joint.frames = {frame * RigidPose{Vec3(0), axisAngle(kRight, joint.firstAngle)}, frame};
    for (std::size_t end = 0; end < 2; ++end) {
      if (!joint.ends[end]) continue;
      joint.slots[end] = SceneGraph::slotOf(*joint.ends[end]);
      joint.frames[end] = rigidPoseOf(graph_, joint.slots[end]).toLocal(joint.frames[end]);
      link(joint.slots[end], id);
    }
    joint.holds = true;
    edit(id);
  }
  loose_.clear();
}

void JointSync::startStep(Dynamics& dynamics) {
  for (const std::uint32_t id : removed_) dynamics.removeJoint(id);
  removed_.clear();
  for (const std::uint32_t id : listed_) {
    if (joints_[id].holds) tell(dynamics, id);
    joints_[id].listed = joints_[id].jumped = false;
  }
  listed_.clear();
}

void JointSync::tell(Dynamics& dynamics, std::uint32_t id) {
  JointState& joint = joints_[id];
  const std::array ends{endOf(joint, 0), endOf(joint, 1)};
  const bool acts =
      (ends[0].body || ends[1].body) && ends[0].id != ends[1].id && ends[0].frame.usable() && ends[1].frame.usable();
  for (std::size_t end = 0; end < 2; ++end) {
    if (joint.slots[end] != kNone && !bodies_.simulated(joint.slots[end])) watch_.watch(joint.slots[end]);
    const std::uint32_t body = acts && ends[end].body ? ends[end].id : kNone;
    if (body == joint.bodies[end]) continue;
    unlink(std::exchange(joint.bodies[end], body), id);
    link(body, id);
  }
  acts ? dynamics.setJoint(id, joint.settings, ends, joint.jumped) : dynamics.removeJoint(id);
}

RigidPose JointSync::frameOf(const JointState& joint, std::size_t end) const {
  return joint.slots[end] == kNone ? joint.frames[end] : rigidPoseOf(graph_, joint.slots[end]) * joint.frames[end];
}

// An end that is a part of a body stands for that body.
JointEnd JointSync::endOf(const JointState& joint, std::size_t end) const {
  const std::uint32_t slot = joint.slots[end], body = slot == kNone ? kNone : bodies_.bodyOf(slot);
  if (body == kNone || !bodies_.simulated(body)) return {slot, false, frameOf(joint, end)};
  return {body, true, body == slot ? joint.frames[end] : rigidPoseOf(graph_, body).toLocal(frameOf(joint, end))};
}

void JointSync::finishStep(Dynamics& dynamics) {
  if (links_.empty()) return;
  for (const std::uint32_t body : dynamics.steppedBodies()) {
    for (auto [at, last] = links_.equal_range(body); at != last; ++at) follow(joints_[at->second]);
  }
  for (const std::uint32_t id : dynamics.brokenJoints()) static_cast<Joint*>(graph_.object(joints_[id].slot))->snap();
}

// The joint's object goes where the joint does, so that a saved level joins the same places.
void JointSync::follow(const JointState& joint) {
  const auto related = [&](std::uint32_t end) {
    return end != kNone &&
           (graph_.hierarchy.isAtOrBelow(joint.slot, end) || graph_.hierarchy.isAtOrBelow(end, joint.slot));
  };
  if (!joint.holds || joint.slots[1] == kNone || std::ranges::any_of(joint.slots, related)) return;
  const ParentFrame frame(graph_, joint.slot);
  const RigidPose local = frame.toLocal(frameOf(joint, 1) * hingeAxes().toLocal(RigidPose{}));
  if (frame.usable() && local.usable()) graph_.transforms.setPose(joint.slot, local.position, local.rotation);
}

void JointSync::link(std::uint32_t slot, std::uint32_t id) {
  if (slot != kNone) links_.emplace(slot, id);
}

void JointSync::unlink(std::uint32_t slot, std::uint32_t id) {
  const auto [first, last] = links_.equal_range(slot);
  const auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second == id; });
  if (found != last) links_.erase(found);
}

}  // namespace tercet::detail
