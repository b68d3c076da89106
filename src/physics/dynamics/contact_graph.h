#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "physics/dynamics/records.h"

namespace tercet::detail::bullet {

// The bodies, the colliders near them, and which are neighbours. A collider that is no part of a body is here only
// while it has a neighbour, so the rest of the world costs nothing.
class ContactGraph {
 public:
  explicit ContactGraph(Colliders& colliders) : colliders_(colliders) {}

  Slab<RigidBody> bodies;
  Slab<BodyShape> shapes;
  Slab<ShapePair> pairs;

  // Places among the bodies. Waking one appends it; one that is removed stays until forgetSleepers().
  std::vector<std::uint32_t> awake;

  std::uint32_t placeOf(std::uint32_t bodyId) const { return bodyPlaces_[bodyId]; }
  void setBody(std::uint32_t id, const Body& settings, std::span<const std::uint32_t> parts, const RigidPose& pose);
  void removeBody(std::uint32_t id);
  void placeParts(const RigidBody& body);

  void wake(std::uint32_t body);
  void forgetSleepers();

  // Makes the obstacle a neighbour of the parts near its way, and returns its place; or kNone if there are none.
  std::uint32_t admitObstacle(std::uint32_t collider, const Aabb& before);

  // Wakes what it touches.
  void forgetObstacle(std::uint32_t collider);

  // Makes sure that a part is the neighbour of all that is in `bounds`.
  void cover(std::uint32_t part, const Aabb& bounds, Vec3 heading);

  // Wakes the two, if they have any contact.
  void removePair(std::uint32_t pair);

  // Colliders that have ceased to be parts, and so may be obstacles now.
  std::vector<std::uint32_t> released;

  // In saved_dynamics.cpp. The bodies' lists of joints come back with the ids that were saved.
  void save(Archive& archive);
  bool restore(Archive& archive, const Dynamics::Surroundings& now);

 private:
  bool isCurrent(const BodyShape& shape) const;
  void restoreShape(Archive& archive, std::uint32_t place, const Dynamics::Surroundings& now);
  bool linksAgree() const;

  bool setParts(std::uint32_t body, std::span<const std::uint32_t> parts, const RigidPose& pose);
  std::uint32_t addShape(std::uint32_t collider, std::uint32_t body);
  void placeObstacle(BodyShape& shape) const;
  void removeShape(std::uint32_t place);
  void freeShape(std::uint32_t place);
  void addPair(std::uint32_t part, std::uint32_t other);
  void fileRegion(std::uint32_t part);
  void findParts(const Aabb& bounds);

  Colliders& colliders_;
  HullCache hulls_;
  SparseColumn<std::uint32_t> bodyPlaces_{kNone}, shapePlaces_{kNone};
  std::vector<std::uint32_t> removed_;  // bodies whose places are still listed as awake

  btDbvt regions_;  // of all parts, awake or asleep
  btNodeStack stack_;
  std::vector<std::uint32_t> near_;
};

}  // namespace tercet::detail::bullet
