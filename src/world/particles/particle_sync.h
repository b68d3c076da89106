#pragma once

#include <tercet/world/particles.h>

#include <cstdint>
#include <span>
#include <vector>

#include "core/column.h"
#include "core/slab.h"
#include "frame/particles/particle_changes.h"

namespace tercet::detail {

class ShaderFamily;
struct WorldState;

// Sends bursts, and the emitters that have changed. It knows no single particle.
class ParticleSync {
 public:
  explicit ParticleSync(WorldState& state);
  ~ParticleSync();

  // The slot holds a ParticleEmitter, which is new or has changed.
  void note(std::uint32_t slot) { changed_.push_back(slot); }

  void burst(const ParticleStyle& style, const Mat4& pose, int count, Vec3 velocity, Layers layers);

  // With `move`, the burst comes from where that takes the emitter, and has no more to do with it.
  void burst(ParticleEmitter& emitter, const Mat4* move);

  // Slots whose objects are doomed or freed.
  void release(std::span<const std::uint32_t> slots);

  // Takes away the particles of bursts and of emitters that have stopped or gone, as when the level changes.
  void clear();
  void write(ParticleChanges& changes);

 private:
  double now() const;
  Layers shownOn(const Spatial& object) const;
  EmitterRecord& recordOf(const ParticleEmitter& emitter);
  Spray sprayOf(const ParticleStyle& style, const Mat4& pose);
  void addEnded(const Spray& spray);
  void endRun(Spray& running);
  void restart(const ParticleEmitter& emitter, EmitterRecord& record);
  void noteMappedEmitters();
  void writeShaders(ParticleChanges& changes);

  WorldState& state_;
  std::vector<std::uint32_t> changed_, released_;
  std::vector<Spray> ended_;
  Slab<EmitterRecord> records_;  // as they were last sent
  SparseColumn<std::uint32_t> recordAt_{kNone};
  std::uint32_t serial_ = 0, clearings_ = 0;
  std::uint64_t refreshes_ = 0;

  std::unique_ptr<ShaderFamily> shaders_;
  std::string worldHlsl_;  // that these were compiled for
  std::shared_ptr<const Shader> plainShader_, mappedShader_;
  bool needsPlain_ = false, needsMapped_ = false;
};

}  // namespace tercet::detail
