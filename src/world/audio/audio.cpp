#include <tercet/world/audio.h>

#include "world/audio/audio_sync.h"
#include "world/audio/sound_units.h"
#include "world/world_state.h"

namespace tercet {

Audio& World::audio() { return state_.audio->face; }

void Audio::play(std::string_view file, Vec3 position, const SoundOptions& options) {
  sync_.picker.addOneShot(sync_.files.get(file), position, options);
}

void Audio::play(std::string_view file, const SoundOptions& options) {
  sync_.picker.addOneShot(sync_.files.get(file), std::nullopt, options);
}

Ref<SoundSource> Audio::loop(std::string_view file, Ref<Node> parent, const SoundOptions& options) {
  const Ref<SoundSource> source = sync_.world.spawn<SoundSource>({}, file);
  source->setVolume(options.volume);
  source->setPitch(options.pitch);
  source->nearDistance = options.nearDistance;
  source->farDistance = options.farDistance;
  source->priority = options.priority;
  source->group = options.group;
  source->setLooping(true);
  source->play();
  parent->attach(source);
  return source;
}

Ref<Music> Audio::playMusic(std::string_view file, const MusicOptions& options) {
  Ref<Music> piece = music();
  const detail::SoundFile& wanted = sync_.files.get(file);
  const bool goesOn = piece && (piece->file_ == &wanted || (wanted.clip && piece->file_->clip == wanted.clip));
  if (!goesOn) {
    piece = sync_.world.spawn<Music>({}, file);
    piece->temporary = true;
    piece->crossFade = options.fade;
  }
  if (options.volume != piece->volume()) piece->setVolume(options.volume, goesOn ? options.fade : 0);
  piece->setLooping(options.loop);
  piece->play();
  return piece;
}

void Audio::stopMusic(float fade) {
  for (const Ref<Music>& piece : sync_.world.findAll<Music>()) piece->stop(fade);
}

Ref<Music> Audio::music() const {
  for (const Ref<Music>& piece : sync_.world.findAll<Music>()) {
    if (piece->playing() && !piece->stopping()) return piece;
  }
  return {};
}

float Audio::masterVolume() const { return sync_.picker.settings.master; }

void Audio::setMasterVolume(float volume) { sync_.picker.settings.master = detail::keptWithin(volume, 0, 1); }

float Audio::volume(SoundGroup group) const { return sync_.picker.settings.volumeOf(group); }

void Audio::setVolume(SoundGroup group, float volume) {
  detail::MixSettings& settings = sync_.picker.settings;
  (group == SoundGroup::Music ? settings.music : settings.effects) = detail::keptWithin(volume, 0, 1);
}

float Audio::doppler() const { return sync_.picker.settings.doppler; }

void Audio::setDoppler(float factor) { sync_.picker.settings.doppler = detail::keptWithin(factor, 0, 100); }

int Audio::voiceLimit() const { return sync_.picker.settings.voices; }

void Audio::setVoiceLimit(int voices) { sync_.picker.settings.voices = std::clamp(voices, 1, detail::kMaxVoices); }

Result<float> Audio::load(std::string_view file) { return sync_.files.load(file); }

}  // namespace tercet
