#include "world/collision/contact_tracker.h"

#include <algorithm>

namespace tercet::detail {

void ContactTracker::report() {
  const std::span<const Found> found = finder_.find([&](std::uint32_t a, std::uint32_t b) {
    return sides_.contains({a, b});
  });
  endParted(found);
  beginNew(found);
  sync_.forgetChanges();
  makeCalls();
}

void ContactTracker::endParted(std::span<const Found> found) {
  if (sides_.empty()) return;
  const auto pairOf = [](const Found& touch) { return std::pair(touch.a, touch.b); };
  for (const std::uint32_t slot : finder_.examined()) {
    for (auto side = sides_.lower_bound({slot, 0}); side != sides_.end() && side->first.first == slot;) {
      const Slots pair = std::minmax(side->first.first, side->first.second);
      const auto now = std::ranges::lower_bound(found, pair, {}, pairOf);
      const bool ends = now != found.end() && pairOf(*now) == pair
                            ? now->trigger != side->second.trigger
                            : finder_.parted(pair.first, pair.second, side->second.trigger);
      side = ends ? end(side) : std::next(side);
    }
  }
}

void ContactTracker::beginNew(std::span<const Found> found) {
  const auto object = [&](std::uint32_t slot) { return static_cast<WorldObject*>(sync_.graph().object(slot)); };
  beginning_.clear();
  for (const Found& touch : found) {
    const Side first{object(touch.a), {object(touch.b), touch.point, touch.normal, touch.impulse}, touch.trigger};
    const Side second{object(touch.b), {object(touch.a), touch.point, -touch.normal, touch.impulse}, touch.trigger};
    sides_.insert_or_assign({touch.b, touch.a}, second);
    if (sides_.insert_or_assign({touch.a, touch.b}, first).second) beginning_.push_back(&touch);
  }

  // A shell that passes two walls in one tick hears of the nearer first.
  std::ranges::sort(beginning_, {}, [](const Found* touch) { return std::tuple(touch->when, touch->a, touch->b); });
  for (const Found* touch : beginning_) {
    const auto side = sides_.find({touch->a, touch->b});
    calls_.push_back({side->first, side->second, sides_.at({touch->b, touch->a}), true, touch->passed});
    if (touch->passed) end(side);
  }
}

ContactTracker::Sides::iterator ContactTracker::end(Sides::iterator side) {
  const auto mirror = sides_.find({side->first.second, side->first.first});
  calls_.push_back({side->first, side->second, mirror->second, false});
  sides_.erase(mirror);
  return sides_.erase(side);
}

void ContactTracker::makeCalls() {
  // Hooks cannot add calls, since nothing is found or released while they run.
  while (callsMade_ < 2 * calls_.size()) {
    const Call& call = calls_[callsMade_ / 2];
    const bool first = callsMade_++ % 2 == 0;
    if (first && call.begins && !(call.first.self && call.second.self)) {
      withdraw(callsMade_ / 2);
      continue;
    }
    const Side& side = first ? call.first : call.second;
    if (!side.self) continue;
    if (side.trigger) {
      call.begins ? side.self->onTriggerEnter(side.contact.other) : side.self->onTriggerExit(side.contact.other);
    } else {
      call.begins ? side.self->onContactBegin(side.contact) : side.self->onContactEnd(side.contact);
    }
  }
  calls_.clear();
  callsMade_ = 0;
}

// An earlier hook has destroyed one of the two, so for both of them the contact never was.
void ContactTracker::withdraw(std::size_t index) {
  Call& call = calls_[index];
  if (call.passing) {
    calls_[index + 1].first.self = calls_[index + 1].second.self = nullptr;
  } else if (const auto side = sides_.find(call.slots); side != sides_.end() && side->second.self == call.first.self) {
    sides_.erase(side);
    sides_.erase({call.slots.second, call.slots.first});
  }
  call.second.self = nullptr;
}

void ContactTracker::release(std::span<const std::uint32_t> slots) {
  for (const std::uint32_t slot : slots) {
    finder_.release(slot);
    if (sides_.empty()) continue;
    for (auto side = sides_.lower_bound({slot, 0}); side != sides_.end() && side->first.first == slot;)
      side = end(side);
  }
}

}  // namespace tercet::detail
