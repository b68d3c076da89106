// The part of Animators that keeps BoneNodes on their bones.
#include <algorithm>

#include "world/animation/animators.h"
#include "world/world_state.h"

namespace tercet::detail {

Ref<Node> Animators::bone(std::uint32_t owner, std::string_view name) {
  const Result<std::uint32_t> node = find(owner, Named::Bone, name);
  if (!node) warnOnce(owner, node.error());
  const Animated& animated = edit(owner);
  if (node) name = animated.rig->boneNames[node.value()];
  const SceneGraph& graph = state_.graph;
  for (const std::uint32_t slot : animated.bones) {
    const Follower& follower = followers_.at(slot);
    if (graph.alive(slot) && graph.hierarchy.parent(slot) == owner &&
        (node ? follower.node == node.value() : follower.name == name))
      return static_cast<Node*>(graph.object(slot));
  }
  const Ref<BoneNode> made = state_.world.spawn<BoneNode>(name);
  BoneNode& object = *made;
  state_.graph.reparent(object, *graph.object(owner), Keep::LocalPose);
  follow(SceneGraph::slotOf(object), name);
  return made;
}

std::string_view Animators::followed(std::uint32_t slot) const {
  const auto found = followers_.find(slot);
  return found == followers_.end() ? std::string_view() : found->second.name;
}

void Animators::follow(std::uint32_t slot, std::string_view name) {
  Follower& follower = followers_[slot];
  follower.name = name;
  bind(slot, follower);
}

void Animators::bind(std::uint32_t slot, Follower& follower) {
  unbind(slot, follower);
  const std::uint32_t owner = state_.graph.hierarchy.parent(slot);
  if (owner == kNone || owner == kRootSlot) return;
  Animated& animated = edit(owner);
  animated.bones.push_back(slot);
  follower.owner = owner;
  follower.node = animated.rig ? animated.rig->findBone(follower.name).value_or(kNone) : kNone;
  if (follower.node == kNone) return;
  place(slot, *animated.rig, pose(animated), follower.node);
  if (animated.player.moving(now()) && !std::exchange(animated.carrying, true))
    carriers_.emplace_back(owner, animated.serial);
}

void Animators::unbind(std::uint32_t slot, Follower& follower) {
  if (follower.owner != kNone) std::erase(animated_.at(follower.owner).bones, slot);
  follower.owner = follower.node = kNone;
  resend(slot);
}

void Animators::refreshBones(std::uint32_t slot, Animated& animated) {
  unsent_.insert(unsent_.end(), animated.bones.begin(), animated.bones.end());
  if (placeBones(animated, true) && animated.player.moving(now()) && !std::exchange(animated.carrying, true))
    carriers_.emplace_back(slot, animated.serial);
}

// Returns whether any of them can move.
bool Animators::placeBones(const Animated& animated, bool evenStill) {
  const LocalPose* sampled = nullptr;
  bool anyMoves = false;
  for (const std::uint32_t slot : animated.bones) {
    const std::uint32_t node = followers_.at(slot).node;
    if (node == kNone) continue;
    const bool moves = animated.rig->anchors[node].link >= 0;
    anyMoves |= moves;
    if (!moves && !evenStill) continue;
    if (!sampled) sampled = &pose(animated);
    place(slot, *animated.rig, *sampled, node);
  }
  return anyMoves;
}

void Animators::place(std::uint32_t slot, const Rig& rig, const LocalPose& sampled, std::uint32_t node) {
  Transforms& transforms = state_.graph.transforms;
  Transform local = Transform::fromMatrix(rig.nodeMatrix(sampled, node));
  // Rounding must not make a scale uneven, nor change it from tick to tick.
  const auto about = [](Vec3 a, Vec3 b) { return glm::all(glm::lessThanEqual(glm::abs(a - b), 1e-5f * glm::abs(b))); };
  if (about(local.scale, Vec3(local.scale.x))) local.scale = Vec3(local.scale.x);
  transforms.setPose(slot, local.position, local.rotation);
  if (!about(local.scale, transforms.scale(slot))) transforms.setScale(slot, local.scale);
}

std::size_t Animators::carryBones() {
  const std::size_t count = carriers_.size();
  std::erase_if(carriers_, [this](const Carrier& carrier) {
    const auto found = animated_.find(carrier.first);
    if (found == animated_.end() || found->second.serial != carrier.second) return true;
    Animated& animated = found->second;
    animated.carrying = placeBones(animated, false) && animated.player.moving(now());
    return !animated.carrying;
  });
  return count;
}

// One that never moves is drawn as any other object.
void Animators::fill(AnimationRecord& record, const Follower& follower) const {
  if (follower.node == kNone) return;
  const std::shared_ptr<const Rig>& rig = animated_.at(follower.owner).rig;
  if (rig->anchors[follower.node].link < 0) return;
  record.rig = rig;
  record.bone = follower.node;
}

}  // namespace tercet::detail
