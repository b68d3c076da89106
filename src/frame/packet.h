// What the simulation tells the renderer. Each record gives a slot's new state, so a later one replaces an earlier.
#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "core/pose_record.h"
#include "core/scratch_vector.h"
#include "core/slab.h"
#include "core/slots.h"
#include "frame/animation/animation_changes.h"
#include "frame/effects/effect_changes.h"
#include "frame/hud/hud_changes.h"
#include "frame/lights/light_changes.h"
#include "frame/look.h"
#include "frame/particles/particle_changes.h"
#include "frame/stage.h"

namespace tercet::detail {

using Clock = std::chrono::steady_clock;

struct VelocityRecord {
  std::uint32_t slot;
  Vec3 linear, angular;  // for one tick
};

// A slot with a ScaleRecord has a PoseRecord too.
struct ScaleRecord {
  std::uint32_t tag;   // the slot
  std::uint32_t tick;  // the step holds only if this is the packet's
  Changing<Vec3> scale;

  std::uint32_t slot() const { return tag; }
};

// A free slot has no parent and no look. The root has no parent either.
struct StateRecord {
  enum Flag : std::uint32_t {
    kHidden = kMaxSlots << 0,
    kSpawned = kMaxSlots << 1,  // a new object has the slot, with a scale of 1 unless a ScaleRecord follows
  };

  std::uint32_t tag;  // the slot and flags
  std::uint32_t parent;
  std::uint32_t look;
  std::uint32_t layers;  // 0 for the parent's

  std::uint32_t slot() const { return tag & (kMaxSlots - 1); }
};

// A new look under an id that is in use replaces the old one on all its objects.
struct LookRecord {
  std::uint32_t id;
  std::shared_ptr<const Look> look;  // null when the id has been given up

  std::uint32_t slot() const { return id; }
};

struct LineVertex {
  Vec3 position;
  Color color;
};

struct LabelRecord {
  Vec3 position;
  Color color;
  std::size_t length;  // of its part of the packet's `labelText`
};

struct Packet {
  std::uint64_t tick = 0;
  std::uint32_t span = 1;     // how many ticks have been merged into it
  bool betweenTicks = false;  // no tick has run since the last packet, whose lines and labels stay
  float tickSeconds = 0;
  Clock::time_point due;  // when the latest tick's state is true, in real-time play
  Clock::time_point sent;
  Stage stage;

  std::vector<LookRecord> looks;
  LargeVector<StateRecord> states;
  std::vector<ScaleRecord> scales;
  ScratchVector<VelocityRecord> velocities;
  ScratchVector<PoseRecord> poses;
  std::vector<LineVertex> lines;
  std::vector<LabelRecord> labels;
  std::vector<char> labelText;
  AnimationChanges animation;
  LightChanges lights;
  EffectChanges effects;
  HudChanges hud;
  ParticleChanges particles;

  // The game time that is `phase` ticks after the latest.
  double seconds(float phase = 0) const { return (static_cast<double>(tick) + phase) * tickSeconds; }

  std::size_t objectRecords() const {
    return states.size() + scales.size() + velocities.size() + poses.size() + animation.records() + lights.records() +
           effects.records();
  }
  std::size_t objectBytes() const;
  std::size_t bytes() const;  // of those records and all the others
  std::size_t heldBytes() const;

  // The renderer has read these for the last time. After a bulk change their memory goes back to the system at once, so
  // that a level is not held both here and in the renderer.
  template <class Records>
  void doneWith(const Records& records) const {
    if (states.size() >= kBulkChange && states.size() >= poses.size() / 2)
      discardPages(records.data(), records.size() * sizeof(records[0]));
  }

  // Empties it for reuse. Memory is kept, unless far more has been held than used for some time.
  void clear();

 private:
  int idleClears_ = 0;
};

}  // namespace tercet::detail
