#pragma once

#include <tercet/world/world_object.h>

#include "core/held_bytes.h"
#include "physics/colliders.h"
#include "scene/inherited_values.h"
#include "scene/scene_graph.h"

namespace tercet::detail {

class Archive;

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
    Vec3 position;  // these are from before the first change; a new collider's bounds are empty
    Quat rotation;
    Vec3 low, high;  // not an Aabb, so that making room for changes writes nothing

    Aabb bounds() const { return {low, high}; }
  };

  explicit ColliderSync(SceneGraph& graph) : graph_(graph) {}

  Collider collider(std::uint32_t slot) const;
  void setCollider(std::uint32_t slot, const Collider& collider);

  // As of now: every move, change of parent and destruction so far has been applied.
  Colliders& current() {
    if (colliders_.count() != 0 && (graph_.transforms.anyUnseen() || doomedSeen_ != graph_.doomedSlots().size()))
      catchUp();
    return colliders_;
  }

  // As they were when last asked for. Looking at these cannot change the order in which the game finds anything.
  const Colliders& lastSeen() const { return colliders_; }

  // One for each collider that current() has found changed since forgetChanges(), with the last of the Kinds that
  // apply. The contact tracker forgets them once in each tick, after physics.
  std::span<const Change> changes() const { return changes_; }
  bool anyReplaced() const { return anyReplaced_; }
  Change* changeOf(std::uint32_t slot);
  void forgetChanges();

  // Whether the slot's change is a plain move, or was before the last forgetChanges().
  bool movedLately(std::uint32_t slot) const { return marks_[slot].movedIn + 1 >= round_; }

  // For queries that are worth spreading. Until then they run on one thread.
  void setJobs(Jobs& jobs) { jobs_ = &jobs; }
  Jobs& jobs() { return *jobs_; }

  // The slots have been freed.
  void release(std::span<const std::uint32_t> slots);

  // Which colliders have moved, and the changes that physics and contacts have yet to see. In saved_contacts.cpp.
  void save(Archive& archive);
  void restore(Archive& archive);

  SceneGraph& graph() const { return graph_; }

  std::size_t heldBytes() const { return heldBy(colliders_, shapeless_, marks_, changes_, walked_); }

 private:
  struct Marks {
    std::uint32_t change = 0;  // where it is in changes_, if changedIn is this round
    std::uint32_t changedIn = 0, movedIn = 0;
    bool leadsToColliders = false;  // there may be one below it
    std::uint8_t walked = 0;        // in this catchUp(): 1 for a move, 2 for a jump
  };

  // One task's share of the changed slots.
  struct alignas(64) Run {
    std::size_t firstChange = 0, endChange = 0;
    std::vector<std::uint32_t> unfinished, others;  // slides that the trees must hear of; what did not slide
  };

  // collider_slides.cpp
  void followSlides(std::span<const std::uint32_t> slots);
  void slideRun(Run& run, std::span<const std::uint32_t> slots, std::size_t firstChange);

  // An object's pose in the world, without shear. The second is for within catchUp().
  Transform worldPose(std::uint32_t slot) const;
  Transform deepPose(std::uint32_t slot);

  void catchUp();
  void followChanged(std::uint32_t slot);
  void followBelow(std::uint32_t top, bool jumped);
  void follow(std::uint32_t slot, bool jumped);
  void markAncestors(std::uint32_t slot);
  void remove(std::uint32_t slot);
  Change& addChange(std::uint32_t slot, Change::Kind kind, const Transform& pose, const Aabb& bounds);
  void raise(Change& change, Change::Kind kind);
  Change& noteChange(std::uint32_t slot, Change::Kind kind);

  SceneGraph& graph_;
  Colliders colliders_;
  SparseColumn<Colliders::Traits> shapeless_{Colliders::Traits::of({})};  // kept for when it is given a shape
  SparseColumn<Marks> marks_;
  ScratchVector<Change> changes_;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> walked_;
  InheritedValues<Mat4> deepMatrices_;
  Jobs oneThread_{1};
  Jobs* jobs_ = &oneThread_;
  std::uint32_t round_ = 2;  // counts forgetChanges()
  std::size_t doomedSeen_ = 0;
  bool anyReplaced_ = false;
  bool rootMoved_ = false;  // from the world's origin
};

}  // namespace tercet::detail
