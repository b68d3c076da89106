#pragma once

#include <tercet/reflect/output.h>
#include <tercet/scene/node.h>

#include <set>
#include <string>
#include <unordered_map>

#include "frame/animation/animation_changes.h"
#include "world/animation/clip_player.h"

namespace tercet::detail {

class Archive;
struct WorldState;

// Follows a bone of its parent's mesh.
class BoneNode final : public Node {};

// What each animated object is playing. It does work only when a clip or a fade ends, and for bones that move.
class Animators {
 public:
  struct HandMorph {
    std::uint32_t morph = 0;
    float weight = 0, sent = 0;
    std::uint64_t changedIn = 0;  // the tick that last sent a new weight; 0 before any
  };

  struct Animated {
    std::shared_ptr<const Rig> rig{};  // null if the mesh is not animated
    ClipPlayer player{};
    std::vector<HandMorph> morphs{};  // in the rig's order
    std::vector<std::uint32_t> bones{};
    float inputFade = 0;
    std::uint64_t serial = 0;
    double since = 0, wakesAt = kNever;
    bool carrying = false;
  };

  enum class Named : std::uint8_t { Clip, Bone, Morph };

  explicit Animators(WorldState& state) : state_(state) {}
  static Animators& of(const Spatial& object);

  // ---- The tick

  // At its start. Returns how many objects it has visited.
  std::size_t advance();

  // At its end, with the slots whose objects were freed in it.
  void settle(std::span<const std::uint32_t> freed);
  void write(AnimationChanges& changes);
  void writeBetweenTicks(AnimationChanges& changes);  // leaves them to be written again

  // After a reload has put `fresh` in the place of an older version on every object.
  void meshReplaced(const MeshPtr& fresh);

  // ---- One object

  TickTime now() const;

  // An object that has never been animated reads as a blank one. edit() makes its entry.
  const Animated& read(std::uint32_t slot);
  Animated& edit(std::uint32_t slot);

  // After editing the player, and after editing anything else that is drawn.
  void playerChanged(std::uint32_t slot, Animated& animated);
  void resend(std::uint32_t slot) { unsent_.push_back(slot); }

  // An object that has the whole of a model as a static mesh is given the animated one.
  Result<std::uint32_t> find(std::uint32_t slot, Named kind, std::string_view name);
  void warnOnce(std::uint32_t slot, const Error& error);

  // It lasts until the next call. The object must have a rig.
  const LocalPose& pose(const Animated& animated);

  Output<std::string>& endOutput(std::uint32_t slot) { return endOutputs_[slot]; }
  const Animated* entry(std::uint32_t slot) const;

  // What the properties leave out: fades, and exact times. In world/saving/saved_clips.cpp.
  void save(Archive& archive);
  void restore(Archive& archive);

  // ---- Bones, in bones.cpp

  Ref<Node> bone(std::uint32_t owner, std::string_view name);
  std::string_view followed(std::uint32_t slot) const;
  void follow(std::uint32_t slot, std::string_view name);

 private:
  struct Follower {
    std::string name{};
    std::uint32_t owner = kNone, node = kNone;
  };
  using Waking = std::pair<double, std::uint32_t>;          // a tick and a slot
  using Carrier = std::pair<std::uint32_t, std::uint64_t>;  // a slot and its serial number

  const MeshPtr& meshOf(std::uint32_t slot) const;
  void checkMesh(std::uint32_t slot, Animated& animated);
  void schedule(std::uint32_t slot, Animated& animated);
  void wake(std::uint32_t slot, Animated& animated);
  void release(std::uint32_t slot);
  void fill(AnimationRecord& record, Animated& animated) const;

  void bind(std::uint32_t slot, Follower& follower);
  void unbind(std::uint32_t slot, Follower& follower);
  void refreshBones(std::uint32_t slot, Animated& animated);
  bool placeBones(const Animated& animated, bool evenStill);
  void place(std::uint32_t slot, const Rig& rig, const LocalPose& sampled, std::uint32_t node);
  std::size_t carryBones();
  void fill(AnimationRecord& record, const Follower& follower) const;

  WorldState& state_;
  std::unordered_map<std::uint32_t, Animated> animated_;
  std::unordered_map<std::uint32_t, Follower> followers_;
  std::unordered_map<std::uint32_t, Output<std::string>> endOutputs_;
  std::vector<Waking> wakings_;    // a heap; those that differ from their object's `wakesAt` are out of date
  std::vector<Carrier> carriers_;  // objects whose bones move
  std::vector<std::uint32_t> unsent_;
  std::set<std::string> warned_;
  PoseSampler sampler_;
  std::uint64_t serials_ = 0;
  const Animated blank_{};
};

}  // namespace tercet::detail
