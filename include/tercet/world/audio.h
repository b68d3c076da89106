#pragma once

#include <tercet/world/sound_source.h>

namespace tercet {

// These mean what a SoundSource's do.
struct SoundOptions {
  SoundGroup group = SoundGroup::Effects;  // first, so that play() never takes {x, y, z} for options
  float volume = 1;
  float pitch = 1;
  float nearDistance = 5;
  float farDistance = 100;
  float priority = 1;
};

// What Audio::playMusic() may be told besides the file.
struct MusicOptions {
  float volume = 1;
  float fade = 1;  // seconds over which it takes the place of the music before it
  bool loop = true;
};

// What World::audio() gives. Files are WAV or Ogg Vorbis, named from the asset root. See docs/sound.md.
class Audio {
 public:
  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;

  // ---- One-shots. They are no objects, and cost little: of any number, the most audible are heard.

  // At a place in the world. It is held while the world is paused.
  void play(std::string_view file, Vec3 position, const SoundOptions& options = {});

  // With no place, as for a menu. It plays in a paused world too.
  void play(std::string_view file, const SoundOptions& options = {});

  // ---- Sources

  // Spawns a source on `parent` that loops from now on, such as an engine.
  Ref<SoundSource> loop(std::string_view file, Ref<Node> parent, const SoundOptions& options = {});

  // If that file is already the music, it goes on. Otherwise this spawns a Music, which goes when it has ended.
  Ref<Music> playMusic(std::string_view file, const MusicOptions& options = {});
  void stopMusic(float fade = 1);

  // The one that is playing and not fading out, if any.
  Ref<Music> music() const;

  // ---- The player's settings. They outlast levels and are not in saved games.

  // From 0 to 1.
  float masterVolume() const;
  void setMasterVolume(float volume);
  float volume(SoundGroup group) const;
  void setVolume(SoundGroup group, float volume);

  // Multiplies the change of pitch of what comes nearer or goes away. It begins as 1; 0 turns it off.
  float doppler() const;
  void setDoppler(float factor);

  // How many sounds are heard at once, from 1 to 128. It begins as 32.
  int voiceLimit() const;
  void setVoiceLimit(int voices);

  // ---- Files

  // Reads a file now and not when it is first played. It gives the length in seconds, or the error and no warning.
  Result<float> load(std::string_view file);

 private:
  friend class detail::AudioSync;
  explicit Audio(detail::AudioSync& sync) : sync_(sync) {}

  detail::AudioSync& sync_;
};

}  // namespace tercet
