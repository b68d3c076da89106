#pragma once

#include <tercet/core/math.h>

#include "core/slots.h"

namespace tercet::detail {

// A pose in the parent's space. It is drawn in motion only until the next packet, so stopping needs no record.
struct PoseRecord {
  enum Flag : std::uint32_t {
    kSteadyPosition = kMaxSlots << 0,  // set in this tick and the last, so the difference is its velocity
    kSteadyRotation = kMaxSlots << 1,
    kSettled = kMaxSlots << 2,      // from a tick before the packet's latest
    kCut = kMaxSlots << 3,          // spawned, teleported or reparented: the pose before says nothing
    kHasVelocity = kMaxSlots << 4,  // there is a VelocityRecord too
  };

  Vec3 position;
  std::uint32_t tag;  // the slot and flags
  Quat rotation;

  std::uint32_t slot() const { return tag & (kMaxSlots - 1); }
};

}  // namespace tercet::detail
