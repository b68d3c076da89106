#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "core/slab.h"
#include "physics/dynamics/dynamics.h"
#include "scene/inherited_values.h"
#include "world/bodies.h"
#include "world/physics/joint_sync.h"
#include "world/physics/move_watch.h"

namespace tercet::detail {

struct WorldState;
class ParentFrame;

// The objects that have mass. The scene holds the truth about them between steps: this tells Dynamics what game code
// has changed, and writes back what a step has.
class RigidBodies {
 public:
  explicit RigidBodies(WorldState& state);

  // Advances them by one tick and writes their poses to the scene. Returns how many it visited.
  std::size_t step();

  // The object with mass that a solid collider is a part of: its own, or its nearest such ancestor. Or kNone.
  std::uint32_t bodyOf(std::uint32_t collider) const;

  // The solid colliders of the bodies that the last step simulated.
  std::span<const std::uint32_t> steppedColliders() const;

  // One Touch for each solid collider that one of those touched in the last step, where either of the two is wanted.
  void appendTouches(FunctionRef<bool(std::uint32_t collider)> wanted, std::vector<Touch>& touches) const;

  // The slots have been freed.
  void release(std::span<const std::uint32_t> slots);

  // The bodies that the last step moved, and how much faster than its centre of mass each one's origin goes.
  struct Moved {
    std::uint32_t slot;
    Vec3 swing;
  };
  std::span<const Moved> moved() const { return moved_; }

  // ---- What WorldObject and Physics are the face of

  Body body(std::uint32_t slot) const { return places_[slot] == kNone ? Body{} : entries_[places_[slot]].body; }
  void setBody(std::uint32_t slot, const Body& body);
  BodyType typeOf(std::uint32_t slot);
  void addForce(std::uint32_t slot, Vec3 force, std::optional<Vec3> point, Vec3 torque);
  void addImpulse(std::uint32_t slot, Vec3 impulse, std::optional<Vec3> point);
  bool asleep(std::uint32_t slot);
  void wake(std::uint32_t slot);

  // Something about it may have changed. It need not have mass.
  void noteChange(std::uint32_t slot) {
    if (massCount_ != 0) list(slot);
  }

  Vec3 gravity() const { return gravity_; }
  void setGravity(Vec3 gravity);

  JointSync& joints() { return joints_; }

  // Whether Dynamics has it: it has mass, and a pose that can be worked with.
  bool simulated(std::uint32_t slot) const { return places_[slot] != kNone && entries_[places_[slot]].simulated; }

  // ---- Saved games, in world/saving/saved_bodies.cpp

  // Before a save, which then changes nothing.
  void noticeTreeChanges();
  void save(Archive& archive);

  // Once every object has gone.
  void reset();

  // If what was saved does not fit the world, its bodies are left to start afresh, awake and with no contacts.
  void restore(Archive& archive);

  std::size_t heldBytes() const { return heldBy(entries_, places_, owners_, listed_, working_, moved_); }

 private:
  struct Entry {
    std::uint32_t slot = kNone;
    Body body{};
    bool listed = false, simulated = false;
    std::uint64_t written = 0;  // the last step that moved it
    std::vector<std::uint32_t> parts{};
    std::vector<std::uint32_t> nested{};  // bodies that were below it when they or it were last looked at

    // As the scene last agreed with Dynamics.
    RigidPose local{}, world{};
    Motion motion{};
  };

  Entry& entryOf(std::uint32_t slot) { return entries_[places_[slot]]; }
  bool massive(std::uint32_t slot) const { return places_[slot] != kNone && entries_[places_[slot]].body.mass > 0; }
  static void transferEntry(Archive& archive, Entry& entry);
  std::uint32_t bodyAbove(std::uint32_t slot) const;
  void sortParentsFirst(std::vector<std::uint32_t>& slots) const;

  // ---- From the scene: body_reading.cpp
  void list(std::uint32_t slot);
  std::size_t readChanges();
  bool read(std::uint32_t slot);
  void findParts(Entry& entry);
  void withdraw(Entry& entry);

  // ---- To the scene: body_writing.cpp
  void writePoses();
  void writePose(Entry& entry);
  void writeMotion(Entry& entry, const ParentFrame& frame, const BodyState& state);
  BodyState frameMotion(std::uint32_t slot) const;

  WorldState& state_;
  Vec3 gravity_{0, -9.81f, 0};
  std::unique_ptr<Dynamics> dynamics_;  // made for the first body
  MoveWatch watch_;
  JointSync joints_;

  Slab<Entry> entries_;  // of the objects whose Body has been set
  SparseColumn<std::uint32_t> places_{kNone};
  SparseColumn<std::uint32_t> owners_{kNone};  // the body that Dynamics takes a collider for a part of
  std::size_t massCount_ = 0;
  std::vector<std::uint32_t> listed_, working_;
  std::vector<Moved> moved_;
  SubtreeWalks walks_;

  // For deep objects, the nearest at or above each that has mass, as of that version of the hierarchy.
  mutable InheritedValues<std::uint32_t> deepBodies_;
  mutable std::uint64_t deepVersion_ = 0;

  std::uint64_t steps_ = 0;
};

}  // namespace tercet::detail
