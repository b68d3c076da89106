// What saved games keep of bodies and joints besides their properties, so that physics goes on exactly.
#include <algorithm>

#include "core/archive.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

void transferJointState(Archive& archive, JointState& joint) {
  archive(joint.slot, joint.firstAngle, joint.broken, joint.holds, joint.slots, joint.frames, joint.bodies,
          joint.listed, joint.jumped);
}

}  // namespace

void JointSync::reset() {
  joints_ = {};
  links_.clear();
  for (std::vector<std::uint32_t>* ids : {&loose_, &listed_, &removed_}) ids->clear();
}

void JointSync::save(Archive& archive) {
  std::vector<std::uint32_t> ids;
  for (std::uint32_t id = 0; id < joints_.size(); ++id) {
    if (joints_[id].slot != kNone) ids.push_back(id);
  }
  archive(ids, loose_, listed_, removed_);
  for (const std::uint32_t id : ids) transferJointState(archive, joints_[id]);
}

JointSync::Saved JointSync::read(Archive& archive) const {
  std::map<std::uint32_t, std::uint32_t> bySlot;
  for (std::uint32_t id = 0; id < joints_.size(); ++id) {
    if (joints_[id].slot != kNone) bySlot.emplace(joints_[id].slot, id);
  }
  Saved saved;
  std::vector<std::uint32_t> ids;
  archive(ids, saved.loose, saved.listed, saved.removed);
  const auto isThere = [this](std::uint32_t slot) {
    return slot == kNone || (slot < graph_.slotCount() && graph_.alive(slot));
  };
  for (const std::uint32_t id : ids) {
    JointState joint;
    transferJointState(archive, joint);
    const auto found = bySlot.find(joint.slot);
    if (!archive.require(found != bySlot.end() && std::ranges::all_of(joint.slots, isThere))) return {};
    saved.ids.emplace(id, found->second);
    saved.joints.emplace_back(found->second, joint);
    bySlot.erase(found);
  }
  archive.require(bySlot.empty());

  // Dynamics may still have a joint whose object has gone. That gets an id which no other has.
  std::uint32_t spare = joints_.size();
  for (std::uint32_t& id : saved.removed) id = saved.ids.try_emplace(id, spare++).first->second;
  for (std::vector<std::uint32_t>* list : {&saved.loose, &saved.listed}) {
    std::erase_if(*list,
                  [&](std::uint32_t id) { return !saved.ids.contains(id) || saved.ids.at(id) >= joints_.size(); });
    for (std::uint32_t& id : *list) id = saved.ids.at(id);
  }
  return saved;
}

void JointSync::restore(const Saved& saved) {
  links_.clear();
  for (const auto& [id, state] : saved.joints) {
    JointState& joint = joints_[id];
    const JointState made = std::exchange(joint, state);
    joint.ends = made.ends;
    joint.settings = made.settings;
    link(joint.slot, id);
    for (const std::uint32_t slot : joint.slots) link(slot, id);
    for (const std::uint32_t body : joint.bodies) link(body, id);
    for (const std::uint32_t slot : joint.slots) {
      if (slot != kNone && !bodies_.simulated(slot)) watch_.watch(slot);
    }
  }
  loose_ = saved.loose;
  listed_ = saved.listed;
  removed_ = saved.removed;
}

void RigidBodies::transferEntry(Archive& archive, Entry& entry) {
  archive(entry.slot, entry.simulated, entry.parts, entry.nested, entry.local, entry.world, entry.motion.velocity,
          entry.motion.acceleration, entry.motion.angularVelocity);
}

void RigidBodies::save(Archive& archive) {
  std::vector<Entry> massives;
  for (std::uint32_t place = 0; place < entries_.size(); ++place) {
    if (entries_[place].body.mass > 0) massives.push_back(entries_[place]);
  }
  archive.list(massives, [&](Entry& entry) { transferEntry(archive, entry); });
  bool hasDynamics = dynamics_ != nullptr;
  archive(listed_, hasDynamics);
  joints_.save(archive);
  if (dynamics_) dynamics_->save(archive);
}

void RigidBodies::reset() {
  dynamics_.reset();
  joints_.reset();
  listed_.clear();
  moved_.clear();
}

void RigidBodies::restore(Archive& archive) {
  std::vector<Entry> saved;
  std::vector<std::uint32_t> listed, simulatedSlots;
  bool hasDynamics = false;
  archive.list(saved, [&](Entry& entry) { transferEntry(archive, entry); });
  archive(listed, hasDynamics);
  const JointSync::Saved joints = joints_.read(archive);
  const auto isSlot = [this](std::uint32_t slot) { return slot < state_.graph.slotCount(); };
  for (const Entry& entry : saved) {
    archive.require(massive(entry.slot) && std::ranges::all_of(entry.parts, isSlot) && hasDynamics);
    if (entry.simulated) simulatedSlots.push_back(entry.slot);
  }
  if (!archive.require(saved.size() == massCount_)) return;

  std::unique_ptr<Dynamics> dynamics = hasDynamics ? Dynamics::create(state_.colliders.current()) : nullptr;
  const auto changeIsDue = [this](std::uint32_t slot) {
    const ColliderSync::Change* change = state_.colliders.changeOf(slot);
    return change && change->kind >= ColliderSync::Change::Replaced;
  };
  const auto jointId = [&](std::uint32_t id) {
    return archive.require(joints.ids.contains(id)) ? joints.ids.at(id) : 0;
  };
  if (dynamics && !dynamics->restore(archive, {simulatedSlots, changeIsDue, jointId})) return;

  for (const Entry& entry : saved) withdraw(entryOf(entry.slot));
  dynamics_ = std::move(dynamics);
  listed_.clear();
  for (Entry& entry : saved) {
    const std::uint32_t slot = entry.slot;
    entry.body = entryOf(slot).body;
    for (const std::uint32_t part : entry.parts) owners_.edit(part) = slot;
    if (entry.parts.empty() || entry.parts.front() != slot) watch_.watch(slot);
    entryOf(slot) = std::move(entry);
  }
  for (const std::uint32_t slot : listed) list(slot);
  joints_.restore(joints);
}

}  // namespace tercet::detail
