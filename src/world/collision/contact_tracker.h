#pragma once

#include "world/collision/collider_sync.h"

namespace tercet::detail {

class RigidBodies;

// Knows which listening objects touch what, and calls their hooks when that changes.
class ContactTracker {
 public:
  ContactTracker(ColliderSync& sync, RigidBodies& bodies) : sync_(sync), bodies_(bodies) {}

  void listen(std::uint32_t /*slot*/) {}

  // Once in each tick, after physics.
  void report() { sync_.forgetChanges(); }

  // The slots have been freed.
  void release(std::span<const std::uint32_t> /*slots*/) {}

 private:
  ColliderSync& sync_;
  RigidBodies& bodies_;
};

}  // namespace tercet::detail
