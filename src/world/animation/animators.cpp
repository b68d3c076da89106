#include "world/animation/animators.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "assets/asset_sources.h"
#include "reflect/wrong_names.h"
#include "world/world_state.h"

namespace tercet::detail {

Animators& Animators::of(const Spatial& object) { return WorldState::of(object.world()).animators; }

TickTime Animators::now() const { return {static_cast<double>(state_.tick), state_.tickRate}; }

const MeshPtr& Animators::meshOf(std::uint32_t slot) const {
  return state_.graph.renderers[state_.graph.entry(slot).renderer].mesh;
}

const Animators::Animated* Animators::entry(std::uint32_t slot) const {
  const auto found = animated_.find(slot);
  return found == animated_.end() ? nullptr : &found->second;
}

const Animators::Animated& Animators::read(std::uint32_t slot) { return entry(slot) ? edit(slot) : blank_; }

Animators::Animated& Animators::edit(std::uint32_t slot) {
  Animated& animated = animated_[slot];
  checkMesh(slot, animated);
  return animated;
}

// On another mesh, what it was doing goes on as far as the names agree.
void Animators::checkMesh(std::uint32_t slot, Animated& animated) {
  const Rig* const rig = Rig::of(meshOf(slot).get());
  if (rig == animated.rig.get()) return;
  const auto old = std::exchange(animated.rig, rig ? std::shared_ptr<const Rig>(meshOf(slot), rig) : nullptr);
  animated.serial = ++serials_;
  animated.carrying = false;
  animated.player.rebind(old.get(), rig, now());
  for (HandMorph& hand : animated.morphs)
    hand.morph = rig ? rig->findMorph(old->morphNames[hand.morph]).value_or(kNone) : kNone;
  std::erase_if(animated.morphs, [](const HandMorph& hand) { return hand.morph == kNone; });
  std::ranges::stable_sort(animated.morphs, {}, &HandMorph::morph);
  for (const std::uint32_t bone : animated.bones) {
    Follower& follower = followers_.at(bone);
    follower.node = rig ? rig->findBone(follower.name).value_or(kNone) : kNone;
  }
  playerChanged(slot, animated);
}

void Animators::meshReplaced(const MeshPtr& fresh) {
  std::vector<std::uint32_t> slots;
  for (const auto& [slot, animated] : animated_) {
    if (meshOf(slot) == fresh) slots.push_back(slot);
  }
  std::ranges::sort(slots);
  for (const std::uint32_t slot : slots) edit(slot);
}

void Animators::playerChanged(std::uint32_t slot, Animated& animated) {
  animated.since = now().tick;
  resend(slot);
  schedule(slot, animated);
  refreshBones(slot, animated);
}

Result<std::uint32_t> Animators::find(std::uint32_t slot, Named kind, std::string_view name) {
  const MeshRenderer& renderer = state_.graph.renderers[state_.graph.entry(slot).renderer];
  const auto subject = [&] { return label(*state_.graph.object(slot)); };
  const auto what = kind == Named::Clip ? "clip" : kind == Named::Bone ? "bone" : "morph target";
  if (!renderer.mesh) return Error{.cause = fmt::format("{} has no mesh, and so no {} \"{}\"", subject(), what, name)};
  const MeshModel& model = renderer.mesh->model();
  if (!Rig::of(renderer.mesh.get()) && model.merged() != renderer.mesh) {
    return Error{.cause =
                     fmt::format("{} has only one of the meshes of {}, and so no {} \"{}\"; give it the whole model",
                                 subject(), model.name(), what, name)};
  }
  const std::shared_ptr<const AnimatedMesh> mesh = model.animated();
  const Rig& rig = *Rig::of(mesh.get());
  const std::optional<std::uint32_t> found = kind == Named::Clip   ? rig.findClip(name)
                                             : kind == Named::Bone ? rig.findBone(name)
                                                                   : rig.findMorph(name);
  if (!found) {
    const auto& names = kind == Named::Clip ? rig.clipNames : kind == Named::Bone ? rig.boneNames : rig.morphNames;
    return Error{.cause = hasNo(subject(), what, fmt::format("{}s", what), name, names)};
  }
  if (renderer.mesh != mesh)
    state_.graph.setRenderer(slot, mesh, EffectPtr(renderer.effect), MaterialPtr(renderer.material));
  return *found;
}

// A file that is missing has had its warning.
void Animators::warnOnce(std::uint32_t slot, const Error& error) {
  if (meshOf(slot) && AssetSources::of(meshOf(slot)->model()).origin == MeshOrigin::Placeholder) return;
  if (warned_.insert(error.cause).second) warn(error.cause);
}

const LocalPose& Animators::pose(const Animated& animated) {
  LocalPose& pose = sampler_.sample(*animated.rig, animated.player.timeline(), now().tick);
  for (const HandMorph& hand : animated.morphs) animated.rig->setMorph(hand.morph, hand.weight, pose);
  return pose;
}

// Waking too early does no harm, so an event that has been put off keeps its place in the heap.
void Animators::schedule(std::uint32_t slot, Animated& animated) {
  const double next = std::max(animated.player.nextEvent(), now().tick + 1);
  if (next >= animated.wakesAt) return;
  animated.wakesAt = next;
  if (wakings_.size() > 2 * animated_.size()) {
    std::erase_if(wakings_, [this](const Waking& waking) {
      return !entry(waking.second) || entry(waking.second)->wakesAt != waking.first;
    });
    std::ranges::make_heap(wakings_, std::greater());
  }
  wakings_.emplace_back(next, slot);
  std::ranges::push_heap(wakings_, std::greater());
}

std::size_t Animators::advance() {
  std::size_t visited = 0;
  while (!wakings_.empty() && wakings_[0].first <= now().tick) {
    const auto [tick, slot] = wakings_[0];
    std::ranges::pop_heap(wakings_, std::greater());
    wakings_.pop_back();
    if (!entry(slot) || entry(slot)->wakesAt != tick || !state_.graph.alive(slot)) continue;
    wake(slot, edit(slot));
    ++visited;
  }
  return visited + carryBones();
}

void Animators::wake(std::uint32_t slot, Animated& animated) {
  animated.wakesAt = kNever;
  if (animated.player.takeEnd(now())) {
    if (const auto output = endOutputs_.find(slot); output != endOutputs_.end())
      output->second.fire(std::string(animated.rig->clipName(animated.player.clip())));
  }
  if (animated.player.dropCovered(now())) return playerChanged(slot, animated);
  schedule(slot, animated);
}

void Animators::settle(std::span<const std::uint32_t> freed) {
  if (animated_.empty() && followers_.empty() && endOutputs_.empty()) return;
  for (const std::uint32_t slot : freed) release(slot);
  for (const std::uint32_t slot : state_.graph.changedStates()) {
    if (entry(slot)) edit(slot);
    const auto found = followers_.find(slot);
    if (found != followers_.end() && found->second.owner != state_.graph.hierarchy.parent(slot))
      bind(slot, found->second);
  }
}

void Animators::release(std::uint32_t slot) {
  endOutputs_.erase(slot);
  if (const auto found = followers_.find(slot); found != followers_.end()) {
    unbind(slot, found->second);
    followers_.erase(found);
  }
  if (const auto found = animated_.find(slot); found != animated_.end()) {
    for (const std::uint32_t bone : found->second.bones) followers_.at(bone).owner = followers_.at(bone).node = kNone;
    unsent_.insert(unsent_.end(), found->second.bones.begin(), found->second.bones.end());
    animated_.erase(found);
    resend(slot);
  }
}

void Animators::write(AnimationChanges& changes) {
  writeBetweenTicks(changes);
  unsent_.clear();
}

void Animators::writeBetweenTicks(AnimationChanges& changes) {
  std::ranges::sort(unsent_);
  unsent_.erase(std::unique(unsent_.begin(), unsent_.end()), unsent_.end());
  for (const std::uint32_t slot : unsent_) {
    AnimationRecord& record = changes.add(slot);
    if (const auto bone = followers_.find(slot); bone != followers_.end()) {
      fill(record, bone->second);
    } else if (const auto found = animated_.find(slot); found != animated_.end()) {
      fill(record, found->second);
    }
  }
}

void Animators::fill(AnimationRecord& record, Animated& animated) const {
  record.rig = animated.rig;
  record.serial = animated.serial;
  record.tick = state_.tick;
  record.since = animated.since;
  record.timeline = animated.player.timeline();
  record.morphs.reserve(animated.morphs.size());
  for (HandMorph& hand : animated.morphs) {
    const float step = hand.changedIn == 0 ? 0 : hand.weight - hand.sent;
    record.morphs.push_back({hand.morph, {hand.weight, step, step != 0 && hand.changedIn + 1 == state_.tick}});
    if (hand.changedIn == 0 || step != 0) hand.changedIn = state_.tick;
    hand.sent = hand.weight;
  }
}

}  // namespace tercet::detail
