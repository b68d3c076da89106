#include "world/particles/particle_sync.h"

#include "world/engine_classes.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {

void ParticleSync::release(std::span<const std::uint32_t>) {}
void ParticleSync::write(Packet&) {}

void addParticleClasses() {}

}  // namespace detail

}  // namespace tercet
