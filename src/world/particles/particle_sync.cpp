#include "world/particles/particle_sync.h"

#include <algorithm>
#include <limits>

#include "effects/builtin_shaders.h"
#include "world/particles/spray_limits.h"
#include "world/world_state.h"

namespace tercet::detail {

ParticleSync::ParticleSync(WorldState& state) : state_(state) {}
ParticleSync::~ParticleSync() = default;

double ParticleSync::now() const { return static_cast<double>(state_.tick) * state_.tickSeconds; }

Layers ParticleSync::shownOn(const Spatial& object) const {
  Layers layers = kParentLayers;
  for (const Spatial* at = &object; at; at = at->parent().get()) {
    if (!at->visible()) return 0;
    if (layers == kParentLayers) layers = at->layers();
  }
  return layers;
}

EmitterRecord& ParticleSync::recordOf(const ParticleEmitter& emitter) {
  const std::uint32_t slot = SceneGraph::slotOf(emitter);
  std::uint32_t& at = recordAt_.edit(slot);
  if (at == kNone) {
    at = records_.add();
    records_[at] = {.slot = slot, .emitter = ++serial_};
  }
  return records_[at];
}

Spray ParticleSync::sprayOf(const ParticleStyle& style, const Mat4& pose) {
  ++serial_;
  Spray spray{.style = withinLimits(style),
              .pose = glm::mat4x3(pose),
              .from = now(),
              .until = now(),
              .serial = serial_,
              .seed = serial_};
  if (spray.style.material) spray.style.material = state_.looks.withLatestImages(spray.style.material);
  (spray.style.material ? needsMapped_ : needsPlain_) = true;
  return spray;
}

void ParticleSync::addEnded(const Spray& spray) {
  if (ended_.size() < kMostSprays) ended_.push_back(spray);
}

void ParticleSync::burst(const ParticleStyle& style, const Mat4& pose, int count, Vec3 velocity, Layers layers) {
  if (count <= 0 || layers == 0) return;
  Spray spray = sprayOf(style, pose);
  spray.velocity = withinLimits(velocity);
  spray.count = static_cast<std::uint32_t>(std::min(count, kLargestBurst));
  spray.layers = layers;
  addEnded(spray);
}

void ParticleSync::burst(ParticleEmitter& emitter, const Mat4* move) {
  const Mat4 pose = move ? *move * emitter.worldMatrix() : emitter.worldMatrix();
  if (move || emitter.destroyed()) return burst(emitter.style(), pose, emitter.burstCount, Vec3(0), shownOn(emitter));
  if (emitter.burstCount <= 0) return;
  const EmitterRecord& record = recordOf(emitter);
  Spray spray = sprayOf(emitter.style(), pose);
  spray.count = static_cast<std::uint32_t>(std::min(emitter.burstCount, kLargestBurst));
  spray.emitter = record.emitter;
  spray.slot = record.slot;
  spray.layers = shownOn(emitter);
  spray.local = emitter.local();
  addEnded(spray);
}

// Leaves the total for the next run to go on from, so that a rate which keeps changing loses no particle.
void ParticleSync::endRun(Spray& running) {
  if (running.rate == 0) return;
  running.until = now();
  addEnded(running);
  running = {.total = running.total + running.rate * (running.until - running.from)};
}

void ParticleSync::restart(const ParticleEmitter& emitter, EmitterRecord& record) {
  Spray& running = record.running;
  const bool starting = running.rate == 0;
  endRun(running);
  const double total = running.total;

  // One that is idle has its shader made all the same, so that its first burst compiles nothing.
  running = sprayOf(emitter.style(), emitter.worldMatrix());
  if (starting && emitter.prewarm) running.from -= running.style.lifetime.y;
  running.until = std::numeric_limits<double>::infinity();
  running.total = total;
  running.rate = emitter.emitting() ? withinLimits(emitter.rate(), 0, kHighestParticleRate) : 0;
  running.seed = running.emitter = record.emitter;
  running.slot = record.slot;
  running.layers = shownOn(emitter);
  running.local = emitter.local();
}

void ParticleSync::release(std::span<const std::uint32_t> slots) {
  if (serial_ == 0) return;
  for (const std::uint32_t slot : slots) {
    const std::uint32_t at = recordAt_[slot];
    if (at == kNone) continue;
    endRun(records_[at].running);
    records_.remove(at);
    recordAt_.reset(slot);
    released_.push_back(slot);
  }
}

void ParticleSync::clear() {
  ended_.clear();
  ++clearings_;
}

void ParticleSync::write(ParticleChanges& changes) {
  if (std::exchange(refreshes_, state_.looks.refreshes()) != state_.looks.refreshes()) noteMappedEmitters();
  for (const std::uint32_t slot : released_) changes.emitters.push_back({.slot = slot});
  released_.clear();

  for (const std::uint32_t slot : changed_) {
    auto* emitter = state_.graph.alive(slot) ? dynamic_cast<ParticleEmitter*>(state_.graph.object(slot)) : nullptr;
    if (!emitter || !std::exchange(emitter->enlisted_, false)) continue;
    EmitterRecord& record = recordOf(*emitter);
    restart(*emitter, record);
    changes.emitters.push_back(record);
  }
  changed_.clear();

  changes.clearings = clearings_;
  changes.ended.assign(ended_.begin(), ended_.end());
  ended_.clear();
  writeShaders(changes);
}

// An image may have been reloaded.
void ParticleSync::noteMappedEmitters() {
  for (std::uint32_t at = 0; needsMapped_ && at < records_.size(); ++at) {
    const EmitterRecord& record = records_[at];
    if (record.running.style.material && state_.graph.alive(record.slot))
      static_cast<ParticleEmitter*>(state_.graph.object(record.slot))->enlist();
  }
}

void ParticleSync::writeShaders(ParticleChanges& changes) {
  if (needsPlain_ || needsMapped_) {
    if (!shaders_) shaders_ = std::make_unique<ShaderFamily>("particles", std::string(builtinShader("particles.hlsl")));
    if (worldHlsl_ != state_.looks.worldHlsl()) {
      worldHlsl_ = state_.looks.worldHlsl();
      plainShader_ = mappedShader_ = nullptr;
    }
    if (needsPlain_ && !plainShader_) plainShader_ = shaders_->shader(0, worldHlsl_).value();
    if (needsMapped_ && !mappedShader_) mappedShader_ = shaders_->shader(kColorMap, worldHlsl_).value();
  }
  changes.plainShader = plainShader_;
  changes.mappedShader = mappedShader_;
}

}  // namespace tercet::detail
