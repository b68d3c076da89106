#pragma once

#include <tercet/frame/particle_style.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/column.h"

namespace tercet::detail {

struct Shader;

// The most bursts and ended stretches of emission that are held at once, by a packet or by the renderer.
inline constexpr std::size_t kMostSprays = 1 << 16;

// Particles of one style from one place: a burst, or steady emission for some time. Every number is within its limits.
// An emitter numbers its particles as it goes. Each is born as the running total reaches its number.
struct Spray {
  ParticleStyle style{};
  glm::mat4x3 pose{1};  // in the world, at `from`
  Vec3 velocity{0};
  double from = 0, until = 0;  // seconds of game time; `until` is infinite while it goes on
  double total = 0;            // at `from`
  float rate = 0;              // 0 for a burst
  std::uint32_t count = 0;     // of a burst
  std::uint32_t serial = 0;    // no other has it
  std::uint32_t seed = 0;
  std::uint32_t emitter = 0, slot = 0;  // its emitter's serial, or 0 if it has none; and where that lives
  std::uint32_t layers = 0;             // 0 while it is hidden
  bool local = false;

  double death() const { return until + style.lifetime.y; }
};

// An emitter's new state.
struct EmitterRecord {
  std::uint32_t slot = 0;
  std::uint32_t emitter = 0;  // 0 once it has gone
  Spray running{};            // with a rate of 0 if it is not emitting
};

// What a packet says about particles.
class ParticleChanges {
 public:
  std::shared_ptr<const Shader> plainShader, mappedShader;  // in every packet, once they have been needed
  std::vector<EmitterRecord> emitters;                      // at most one for a slot
  std::vector<Spray> ended;                                 // bursts, and emission that has stopped or changed
  std::uint32_t clearings = 0;  // when it rises, the sprays that had ended before are forgotten

  std::size_t records() const { return emitters.size() + ended.size(); }
  std::size_t bytes() const { return emitters.size() * sizeof(EmitterRecord) + ended.size() * sizeof(Spray); }
  void clear();

  // Takes in the next tick's, when the renderer is behind. What has died before `seconds` may be dropped.
  void merge(const ParticleChanges& latest, double seconds);

 private:
  SparseColumn<std::uint32_t> index_;  // of each slot's record, as in LightChanges
  std::uint32_t indexed_ = 0;
  std::size_t addedSincePruning_ = 0;
};

}  // namespace tercet::detail
