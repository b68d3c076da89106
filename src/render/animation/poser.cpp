#include "render/animation/poser.h"

#include "assets/caching.h"

namespace tercet::detail {
namespace {

// A job takes whole bundles of objects. One object is as much work as about 64 turns of the loops that Jobs is tuned
// for.
constexpr std::size_t kObjectsInBundle = 32, kBundleWork = 64 * kObjectsInBundle;

std::size_t unitsToHold(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit; }

}  // namespace

void Poser::apply(const Packet& packet) {
  tick_ = static_cast<double>(packet.tick);
  interpolating_ = packet.stage.graphics.smoothing == Smoothing::Interpolate;
  for (const LookRecord& record : packet.looks) {
    const bool posed = record.look && record.look->posed;
    if (posed && record.id >= rigsByLook_.size()) rigsByLook_.resize(std::size_t{record.id} + 1);
    if (record.id >= rigsByLook_.size()) continue;
    rigsByLook_[record.id] = posed ? drawnRig({record.look->mesh, Rig::of(record.look->mesh.get())}) : nullptr;
  }

  // What was changing in the last packet has come to rest.
  for (const std::uint32_t slot : changed_) {
    if (entries_[slot].state == kNone) continue;
    State& state = states_[entries_[slot].state];
    state.hasEarlier = false;
    for (MorphSetting& setting : state.morphs) setting.weight.step = 0;
  }
  for (const AnimationRecord& record : packet.animation.all()) take(record);
  for (const std::uint32_t slot : changed_) bound(slot);
  changed_.clear();
  for (const AnimationRecord& record : packet.animation.all()) {
    bound(record.slot);
    if (record.rig && (interpolating_ || !record.morphs.empty())) changed_.push_back(record.slot);
  }
}

std::shared_ptr<const DrawnRig> Poser::drawnRig(const std::shared_ptr<const Rig>& rig) {
  return findOrMake(rigs_, rig.get(), [&] { return std::make_shared<const DrawnRig>(rig); });
}

void Poser::take(const AnimationRecord& record) {
  if (!record.rig) return forget(record.slot);
  if (const State* old = stateOf(record.slot); old && (old->bone == kNone) != (record.bone == kNone))
    forget(record.slot);
  std::uint32_t& index = entries_.edit(record.slot).state;
  if (index == kNone) index = states_.add();
  State& state = states_[index];
  const bool sameRig = state.rig && &state.rig->rig() == record.rig.get();
  if (!sameRig) state.rig = drawnRig(record.rig);
  state.bone = record.bone;
  if (record.bone != kNone) return;

  state.hasEarlier = interpolating_ && sameRig && state.serial == record.serial;
  if (state.hasEarlier) state.earlier = state.timeline;
  state.serial = record.serial;
  state.since = record.since;
  state.timeline = record.timeline;
  state.morphs = record.morphs;
  for (MorphSetting& setting : state.morphs) {
    if (static_cast<double>(record.tick) != tick_ || !(setting.weight.steady || interpolating_))
      setting.weight.step = 0;
  }
}

void Poser::forget(std::uint32_t slot) {
  const State* state = stateOf(slot);
  if (!state) return;
  if (state->bone != kNone) {
    scene_.setOnBone(slot, std::nullopt);
  } else if (!(scene_.object(slot).flags & RenderScene::kLight)) {
    scene_.setOwnExtent(slot, std::nullopt);
  }
  states_.remove(std::exchange(entries_.edit(slot).state, kNone));
}

void Poser::bound(std::uint32_t slot) {
  const State* state = stateOf(slot);
  if (!state) return;
  if (state->bone != kNone) return boundBone(slot, *state);
  PoseBounds& bounds = state->rig->bounds();
  float overshoot = 0;
  for (const auto& [morph, weight] : state->morphs) {
    overshoot += std::max(bounds.overshootOf(morph, weight.value - kMaxPhase * weight.step),
                          bounds.overshootOf(morph, weight.value + kMaxPhase * weight.step));
  }
  PoseBounds::Volume volume = bounds.ofMesh(state->timeline, overshoot);
  if (state->hasEarlier) volume.add(bounds.ofMesh(state->earlier, overshoot));
  const bool same = (scene_.object(slot).flags & RenderScene::kOwnExtent) && scene_.extent(slot).box == volume.box &&
                    scene_.extent(slot).reach == volume.reach;
  if (!same) scene_.setOwnExtent(slot, RenderScene::Extent{volume.box, volume.reach});
}

void Poser::boundBone(std::uint32_t slot, const State& bone) {
  const State* owner = ownerOf(slot, bone);
  if (!owner) return scene_.setOnBone(slot, std::nullopt);
  float scale = 0, earlierScale = 0;
  PoseBounds::Volume volume = bone.rig->bounds().ofBone(owner->timeline, bone.bone, scale);
  if (owner->hasEarlier) volume.add(bone.rig->bounds().ofBone(owner->earlier, bone.bone, earlierScale));
  scene_.setOnBone(slot, RenderScene::BoneRange{{volume.box, volume.reach}, std::max(scale, earlierScale)});
}

const Poser::State* Poser::stateOf(std::uint32_t slot) const {
  return entries_[slot].state == kNone ? nullptr : &states_[entries_[slot].state];
}

const Poser::State* Poser::ownerOf(std::uint32_t slot, const State& bone) const {
  const State* owner = stateOf(scene_.parent(slot));
  return owner && owner->bone == kNone && owner->rig == bone.rig ? owner : nullptr;
}

void Poser::beginCamera(float phase) {
  phase_ = phase;
  shown_.clear();
}

std::uint32_t Poser::instance(std::uint32_t slot, std::uint32_t look, const Affine& world) {
  Entry& entry = entries_.edit(slot);
  if (entry.shown < shown_.size() && shown_[entry.shown].slot == slot) return shown_[entry.shown].instance;

  // A record that was written for another version of the model says nothing of this one.
  const DrawnRig* const rig = rigsByLook_[look].get();
  const State* state = stateOf(slot);
  if (state &&
      (state->rig.get() != rig || (state->timeline.playbacks.empty() && state->morphs.empty() && !state->hasEarlier)))
    state = nullptr;
  const std::uint32_t number = instances_.addPassing(rig->size());
  *instances_.passing(number) = world;
  entry.shown = static_cast<std::uint32_t>(shown_.size());
  shown_.push_back({slot, number, rig, state});
  return number;
}

Affine Poser::boneMatrix(std::uint32_t slot, float phase) {
  const State* bone = stateOf(slot);
  const State* owner = bone && bone->bone != kNone ? ownerOf(slot, *bone) : nullptr;
  return owner ? bone->rig->nodeMatrix(sample(*owner, phase, scratch_[0].sampler), bone->bone) : Affine::identity();
}

const LocalPose& Poser::sample(const State& state, float phase, PoseSampler& sampler) const {
  const Rig& rig = state.rig->rig();
  const double tick = tick_ + phase;
  LocalPose& pose = sampler.sample(rig, state.hasEarlier && tick < state.since ? state.earlier : state.timeline, tick);
  for (const auto& [morph, weight] : state.morphs) rig.setMorph(morph, weight.value + weight.step * phase, pose);
  return pose;
}

void Poser::write(const Shown& shown, Scratch& scratch) const {
  Affine* const drawn = instances_.passing(shown.instance);
  if (!shown.state) return shown.rig->writeSaved(drawn);
  shown.rig->write(sample(*shown.state, phase_, scratch.sampler), scratch.links, drawn);
}

void Poser::finish(FrameStats& stats) {
  if (shown_.empty()) return;
  const std::size_t bundles = unitsToHold(shown_.size(), kObjectsInBundle);
  if (scratch_.size() < bundles) scratch_.resize(bundles);
  jobs_.forRanges(bundles * kBundleWork, [&](std::size_t begin, std::size_t end) {
    const std::size_t first = unitsToHold(begin, kBundleWork);
    const std::size_t last = std::min(unitsToHold(end, kBundleWork) * kObjectsInBundle, shown_.size());
    for (std::size_t i = first * kObjectsInBundle; i < last; ++i) write(shown_[i], scratch_[first]);
  });
  stats.posedObjects += shown_.size();
  if (const gpu::BufferId records = looks_.deformBuffer(); records != gpu::BufferId{})
    device_.bindBuffer(kDeformBufferSlot, records);
}

}  // namespace tercet::detail
