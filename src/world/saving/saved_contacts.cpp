// What saved games keep of colliders and contacts, so that nothing that already touches is heard of again.
#include "core/archive.h"
#include "world/collision/contact_tracker.h"

namespace tercet::detail {
namespace {

void transferChange(Archive& archive, ColliderSync::Change& change) {
  archive(change.slot, change.kind, change.position, change.rotation, change.low, change.high);
}

}  // namespace

void ColliderSync::save(Archive& archive) {
  std::vector<std::uint32_t> mobile, justMoved;
  for (std::uint32_t slot = 0; slot < graph_.slotCount(); ++slot) {
    if (colliders_.has(slot) && colliders_.mobile(slot)) mobile.push_back(slot);
    if (marks_[slot].movedIn + 1 == round_) justMoved.push_back(slot);
  }
  std::vector<Change> changes(changes_.begin(), changes_.end());
  archive(mobile, justMoved);
  archive.list(changes, [&](Change& change) { transferChange(archive, change); });
}

void ColliderSync::restore(Archive& archive) {
  std::vector<std::uint32_t> mobile, justMoved;
  std::vector<Change> changes;
  archive(mobile, justMoved);
  archive.list(changes, [&](Change& change) { transferChange(archive, change); });
  for (const std::uint32_t slot : mobile) {
    if (colliders_.has(slot)) colliders_.makeMobile(slot);
  }
  for (const std::uint32_t slot : justMoved) {
    if (colliders_.has(slot)) marks_.edit(slot).movedIn = round_ - 1;
  }
  for (const Change& change : changes) {
    if (change.slot >= graph_.slotCount() || change.kind > Change::Removed || changeOf(change.slot)) continue;
    const Change::Kind kind = colliders_.has(change.slot) ? change.kind : Change::Removed;
    addChange(change.slot, kind, {change.position, change.rotation}, change.bounds());
    anyReplaced_ |= kind == Change::Replaced;
  }
}

void ContactTracker::startAfresh() {
  finder_.updateWatchers();
  sync_.forgetChanges();
  sides_.clear();
  calls_.clear();
  callsMade_ = 0;
}

// One that ends. An object that has gone is read as an empty Ref.
void ContactTracker::transferCall(Archive& archive, Call& call) const {
  const auto slotOf = [](const Side& side) { return side.self ? SceneGraph::slotOf(*side.self) : kNone; };
  Slots slots{slotOf(call.first), slotOf(call.second)};
  Contact& contact = call.first.contact;
  archive(slots.first, slots.second, call.first.trigger, contact.point, contact.normal, contact.impulse);
  if (!archive.reading()) return;

  const SceneGraph& graph = sync_.graph();
  const auto objectAt = [&](std::uint32_t slot) {
    return slot < graph.slotCount() && graph.alive(slot) ? dynamic_cast<WorldObject*>(graph.object(slot)) : nullptr;
  };
  call.slots = slots;
  call.begins = false;
  call.first.self = objectAt(slots.first);
  call.second = {
      objectAt(slots.second), {call.first.self, contact.point, -contact.normal, contact.impulse}, call.first.trigger};
  contact.other = call.second.self;
}

void ContactTracker::save(Archive& archive) {
  std::vector<Call> touching, ended;
  for (const Call& call : calls_) {
    if (!call.begins) ended.push_back(call);
  }
  for (const auto& [slots, side] : sides_) {
    if (slots.first < slots.second) touching.push_back({slots, side, sides_.at({slots.second, slots.first}), false});
  }
  for (std::vector<Call>* calls : {&touching, &ended})
    archive.list(*calls, [&](Call& call) { transferCall(archive, call); });
}

void ContactTracker::restore(Archive& archive) {
  std::vector<Call> touching;
  for (std::vector<Call>* calls : {&touching, &calls_})
    archive.list(*calls, [&](Call& call) { transferCall(archive, call); });
  for (const Call& call : touching) {
    if (call.first.self && call.second.self && call.slots.first != call.slots.second) {
      sides_.emplace(call.slots, call.first);
      sides_.emplace(Slots{call.slots.second, call.slots.first}, call.second);
    } else {
      calls_.push_back(call);
    }
  }
}

}  // namespace tercet::detail
