#pragma once

#include <map>

#include "physics/dynamics/dynamics.h"
#include "world/physics/move_watch.h"

namespace tercet::detail {

class RigidBodies;

// What a Joint is the face of.
struct JointState {
  std::uint32_t slot = kNone;
  std::array<Ref<Spatial>, 2> ends{};  // an empty one is the world
  JointSettings settings{};
  float firstAngle = 0;  // what a hinge's angle is as it takes hold
  bool broken = false;

  // Once it has taken hold: the ends' slots, and where the joint is in the unscaled space of each.
  bool holds = false;
  std::array<std::uint32_t, 2> slots{kNone, kNone};
  std::array<RigidPose, 2> frames{};

  std::array<std::uint32_t, 2> bodies{kNone, kNone};  // that Dynamics has it between
  bool listed = false, jumped = false;
};

// Keeps Dynamics' joints like those of the scene. One whose ends stand still costs nothing.
class JointSync {
 public:
  JointSync(SceneGraph& graph, const RigidBodies& bodies, MoveWatch& watch)
      : graph_(graph), bodies_(bodies), watch_(watch) {}

  std::uint32_t add(std::uint32_t slot);
  void remove(std::uint32_t id);

  const JointState& operator[](std::uint32_t id) const { return joints_[id]; }
  JointState& edit(std::uint32_t id);

  // It takes hold anew in the next step, unless it is broken.
  void loosen(std::uint32_t id);

  float angle(std::uint32_t id) const;

  // About any object.
  void noteMoved(std::uint32_t slot, bool jumped);
  void noteWithdrawn(std::uint32_t body) { noteMoved(body, true); }
  void noteGone(std::uint32_t slot);

  // In each step, in this order. The last two are for a world that has bodies.
  void takeHold();
  void startStep(Dynamics& dynamics);
  void finishStep(Dynamics& dynamics);

  // ---- Saved games, in world/saving/saved_bodies.cpp

  // Once every joint has gone.
  void reset();
  void save(Archive& archive);

  // What was saved, with the ids that the joints have now.
  struct Saved {
    std::map<std::uint32_t, std::uint32_t> ids;  // by the saved ones
    std::vector<std::pair<std::uint32_t, JointState>> joints;
    std::vector<std::uint32_t> loose, listed, removed;
  };
  Saved read(Archive& archive) const;
  void restore(const Saved& saved);

 private:
  RigidPose frameOf(const JointState& joint, std::size_t end) const;
  JointEnd endOf(const JointState& joint, std::size_t end) const;
  void tell(Dynamics& dynamics, std::uint32_t id);
  void follow(const JointState& joint);
  void link(std::uint32_t slot, std::uint32_t id);
  void unlink(std::uint32_t slot, std::uint32_t id);

  SceneGraph& graph_;
  const RigidBodies& bodies_;
  MoveWatch& watch_;
  Slab<JointState> joints_;
  std::multimap<std::uint32_t, std::uint32_t> links_;  // to each joint from its own slot, its ends and their bodies
  std::vector<std::uint32_t> loose_, listed_, removed_;
};

}  // namespace tercet::detail
