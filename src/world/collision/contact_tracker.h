#pragma once

#include <map>

#include "world/collision/touch_finder.h"

namespace tercet::detail {

// Knows which listening objects touch what, and calls their hooks when that changes.
class ContactTracker {
 public:
  ContactTracker(ColliderSync& sync, const RigidBodies& bodies) : sync_(sync), finder_(sync, bodies) {}

  void listen(std::uint32_t slot) { finder_.listen(slot); }

  // Once in each tick, after physics.
  void report();

  // The slots have been freed. Those that they touched hear of it in the next report.
  void release(std::span<const std::uint32_t> slots);

  // ---- Saved games, in world/saving/saved_contacts.cpp

  // Takes the colliders as they now are, and forgets every contact. No hook hears of either.
  void startAfresh();
  void save(Archive& archive);
  void restore(Archive& archive);

 private:
  using Found = TouchFinder::Found;

  // A contact is kept twice, as each of its two objects sees it.
  struct Side {
    Ref<WorldObject> self;
    Contact contact;
    bool trigger = false;
  };
  using Slots = std::pair<std::uint32_t, std::uint32_t>;
  using Sides = std::map<Slots, Side>;

  struct Call {
    Slots slots;
    Side first, second;
    bool begins;
    bool passing = false;  // the next call ends it
  };

  void transferCall(Archive& archive, Call& call) const;
  void endParted(std::span<const Found> found);
  void beginNew(std::span<const Found> found);
  Sides::iterator end(Sides::iterator side);
  void makeCalls();
  void withdraw(std::size_t index);

  ColliderSync& sync_;
  TouchFinder finder_;
  Sides sides_;
  std::vector<const Found*> beginning_;
  std::vector<Call> calls_;
  std::size_t callsMade_ = 0;  // two for each Call; it lasts in case a hook throws
};

}  // namespace tercet::detail
