#pragma once

#include <tercet/world/world_object.h>

#include "physics/colliders.h"
#include "scene/scene_graph.h"

namespace tercet::detail {

// Keeps colliders where their objects are. A collider's id is its object's slot.
class ColliderSync {
 public:
  // What has happened to a collider.
  struct Change {
    enum Kind : std::uint8_t {
      Moved,     // on its way somewhere, so what it passed through counts
      Jumped,    // by a teleport, a change of parent, or in the tick of its spawn
      Replaced,  // it is new, or has another shape, scale or traits
      Removed,   // it has no shape any more, or its object has been destroyed
    };
    std::uint32_t slot;
    Kind kind;
    Vec3 position;  // these three are from before the first change; a new collider's bounds are empty
    Quat rotation;
    Aabb bounds;
  };

  explicit ColliderSync(SceneGraph& graph) : graph_(graph) {}

  Collider collider(std::uint32_t slot) const;
  void setCollider(std::uint32_t slot, const Collider& collider);

  // As of now: every move, change of parent and destruction so far has been applied.
  Colliders& current();

  // An object's pose in the world, without shear.
  Transform worldPose(std::uint32_t slot) const;

  // One for each collider that current() has found changed since forgetChanges(), with the last Kind that applies.
  // The contact tracker forgets them once in each tick, after physics.
  std::span<const Change> changes() const { return changes_; }
  void forgetChanges();

  // The slots have been freed.
  void release(std::span<const std::uint32_t> slots);

  SceneGraph& graph() const { return graph_; }

 private:
  SceneGraph& graph_;
  Colliders colliders_;
  std::vector<Change> changes_;
};

}  // namespace tercet::detail
