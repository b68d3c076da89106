#include "world/audio/audio_sync.h"

#include "world/world_state.h"

namespace tercet::detail {

AudioSync::AudioSync(WorldState& state)
    : world(state.world), files(state.assetRoot), picker(state), state_(state), tickRate_(state.tickRate) {}

void AudioSync::use(SoundSystem& system) {
  files.use(system);
  picker.use(system);
}

void AudioSync::beginTick() {
  paused_ = state_.stage.paused;
  if (!paused_) advance(false);
  advance(true);
}

void AudioSync::endTick() { picker.pick(advancing_, paused_); }

void AudioSync::advance(bool whilePaused) {
  SoundClock& clock = clocks_[whilePaused];
  ++clock.now;
  while (!clock.endings.empty() && clock.endings.top().first <= clock.now) {
    const auto [tick, slot] = clock.endings.top();
    clock.endings.pop();
    auto* source = state_.graph.alive(slot) ? dynamic_cast<SoundSource*>(state_.graph.object(slot)) : nullptr;
    if (!source || source->whilePaused_ != whilePaused || source->wakeTick_ != tick) continue;
    source->wakeTick_ = 0;
    if (source->endTick() > clock.now) {
      reschedule(*source);
      continue;
    }
    if (!source->stopping()) source->onFinished.fire();
    source->end();
  }
}

// An ending that is put off keeps its place in the queue, and is looked at again then.
void AudioSync::reschedule(SoundSource& source) {
  if (!source.advancing()) {
    unlist(source);
  } else if (source.listed_ == 0) {
    advancing_.push_back(&source);
    source.listed_ = static_cast<std::uint32_t>(advancing_.size());
  }

  const std::uint64_t tick = std::max(source.endTick(), source.now() + 1);
  if (tick == UINT64_MAX || (source.wakeTick_ != 0 && source.wakeTick_ <= tick)) return;
  source.wakeTick_ = tick;
  clocks_[source.whilePaused_].endings.emplace(tick, SceneGraph::slotOf(source));
}

void AudioSync::unlist(SoundSource& source) {
  if (source.listed_ == 0) return;
  SoundSource* last = advancing_.back();
  advancing_[source.listed_ - 1] = last;
  last->listed_ = source.listed_;
  advancing_.pop_back();
  source.listed_ = 0;
}

}  // namespace tercet::detail
