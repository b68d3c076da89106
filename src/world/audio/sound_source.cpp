#include <tercet/world/sound_source.h>

#include "world/audio/audio_sync.h"
#include "world/audio/sound_units.h"
#include "world/world_state.h"

namespace tercet {
namespace {

detail::SoundRamp soundRamp(float from, float to, float seconds, std::uint64_t now, double tickRate) {
  const float exact = detail::keptWithin(seconds * static_cast<float>(tickRate), 0, detail::kLongestSoundFade);
  const auto ticks = static_cast<std::uint32_t>(std::lround(exact));
  return {from, to, ticks, now + ticks};
}

}  // namespace

float detail::SoundRamp::at(std::uint64_t now) const {
  return end > now ? to + (from - to) * static_cast<float>(end - now) / static_cast<float>(ticks) : to;
}

SoundSource::SoundSource(std::string_view file)
    : sync_(*detail::WorldState::of(world()).audio), file_(&sync_.files.get(file)) {}

SoundSource::~SoundSource() { sync_.unlist(*this); }

const std::string& SoundSource::file() const { return file_->name; }

void SoundSource::setFile(std::string_view file) {
  if (file == file_->name) return;
  file_ = &sync_.files.get(file);
  jumpTo(0);
}

void SoundSource::play(float fadeIn) {
  playing_ = true;
  paused_ = false;
  envelope_ = soundRamp(0, 1, fadeIn, now(), sync_.tickRate());
  jumpTo(0);
}

void SoundSource::stop(float fadeOut) {
  if (!playing_) return;
  const detail::SoundRamp fade = soundRamp(envelope_.at(now()), 0, fadeOut, now(), sync_.tickRate());
  if (fade.ticks == 0 || paused_) return end();
  if (stopping() && envelope_.end <= fade.end) return;
  envelope_ = fade;
  sync_.reschedule(*this);
}

void SoundSource::setPaused(bool paused) {
  if (paused == paused_) return;
  const std::int64_t at = clock();
  paused_ = paused;
  jumpTo(at);
}

float SoundSource::time() const { return static_cast<float>(detail::secondsOfNanos(clock())); }

float SoundSource::duration() const { return static_cast<float>(detail::secondsOfNanos(file_->length)); }

void SoundSource::seek(float seconds) {
  constexpr float kLongerThanAnyFile = 1e6f;
  const double within = detail::keptWithin(seconds, 0, kLongerThanAnyFile);
  jumpTo(std::llround(within * detail::kNanosPerSecond));
}

void SoundSource::setLooping(bool loop) {
  anchor();
  loop_ = loop;
  sync_.reschedule(*this);
}

// What was counted on one clock is counted on the other.
void SoundSource::setWhilePaused(bool goesOn) {
  if (goesOn == whilePaused_) return;
  const std::int64_t at = clock();
  for (detail::SoundRamp* ramp : {&volume_, &envelope_}) ramp->end = sync_.now(goesOn) + ramp->ticksLeft(now());
  whilePaused_ = goesOn;
  wakeTick_ = 0;
  jumpTo(at);
}

void SoundSource::setVolume(float volume, float fade) {
  const float to = detail::keptWithin(volume, 0, detail::kLoudestVolume);
  volume_ = soundRamp(volume_.at(now()), to, fade, now(), sync_.tickRate());
}

void SoundSource::setPitch(float pitch) {
  anchor();
  pitch_ = detail::keptWithin(pitch, detail::kLowestPitch, detail::kHighestPitch);
  sync_.reschedule(*this);
}

std::uint64_t SoundSource::now() const { return sync_.now(whilePaused_); }

std::int64_t SoundSource::clock() const {
  const auto ticks = static_cast<std::int64_t>(advancing() ? now() - anchorTick_ : 0);
  const std::int64_t reached = anchor_ + ticks * detail::nanosPerTick(pitch_, sync_.tickRate());
  return loop_ && file_->length > 0 ? reached % file_->length : std::min(reached, file_->length);
}

std::uint64_t SoundSource::endTick() const {
  const std::uint64_t faded = stopping() ? envelope_.end : UINT64_MAX;
  if (!advancing() || loop_) return faded;
  const std::int64_t step = detail::nanosPerTick(pitch_, sync_.tickRate());
  return std::min(faded, now() + static_cast<std::uint64_t>((file_->length - clock() + step - 1) / step));
}

float SoundSource::gain() const { return volume_.at(now()) * envelope_.at(now()); }

void SoundSource::anchor() {
  anchor_ = clock();
  anchorTick_ = now();
}

void SoundSource::jumpTo(std::int64_t clock) {
  anchor_ = playing_ ? clock : 0;
  anchorTick_ = now();
  anchor();
  sync_.reschedule(*this);
  if (advancing()) sync_.picker.noteStart(*this, anchor_);
}

// Unlike play(), it changes no other property and no other object, so a file may set it in any order.
void SoundSource::setPlaying(bool playing) {
  if (playing == playing_) return;
  playing_ = playing;
  envelope_ = {};
  jumpTo(0);
}

void SoundSource::end() {
  paused_ = false;
  setPlaying(false);
  if (temporary) destroy();
}

Music::Music(std::string_view file) : SoundSource(file) {
  group = SoundGroup::Music;
  positional = false;
  setLooping(true);
  setWhilePaused(true);
}

void Music::play(float fadeIn) {
  const float fade = fadeOutOthers() || stopping() ? std::max(fadeIn, crossFade) : fadeIn;
  if (!playing_) return SoundSource::play(fade);
  if (stopping()) envelope_ = soundRamp(envelope_.at(now()), 1, fade, now(), sync_.tickRate());
  resume();
}

// In a saved game, all others are fading out already, so this changes nothing.
void Music::onSpawn() {
  if (playing_ && !stopping() && fadeOutOthers()) envelope_ = soundRamp(0, 1, crossFade, now(), sync_.tickRate());
}

bool Music::fadeOutOthers() {
  bool any = false;
  for (const Ref<Music>& other : world().findAll<Music>()) {
    if (other.get() == this || !other->playing_ || other->stopping()) continue;
    other->stop(crossFade);
    any = true;
  }
  return any;
}

SoundListener::SoundListener() { detail::WorldState::of(world()).audio->picker.addListener(this); }

}  // namespace tercet
