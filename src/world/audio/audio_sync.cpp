#include "world/audio/audio_sync.h"

#include "world/engine_classes.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {

void AudioSync::beginTick() {}
void AudioSync::release(std::span<const std::uint32_t>) {}
void AudioSync::endTick() {}

void addAudioClasses() {}

}  // namespace detail

Audio& World::audio() { return state_.audio->face; }

}  // namespace tercet
