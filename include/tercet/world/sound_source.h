// Sounds that are objects in the world. docs/sound.md has the rules.
#pragma once

#include <tercet/reflect/class.h>
#include <tercet/reflect/output.h>
#include <tercet/scene/node.h>

#include <cstdint>
#include <string>

namespace tercet {

namespace detail {
class AudioSync;
class VoicePicker;
struct SoundFile;

// A number on its way from one value to another, as a function of the tick.
struct SoundRamp {
  float from = 1, to = 1;
  std::uint32_t ticks = 0;
  std::uint64_t end = 0;

  std::uint64_t ticksLeft(std::uint64_t now) const { return end > now ? end - now : 0; }
  float at(std::uint64_t now) const;
};
}  // namespace detail

// Each has a volume of its own in Audio.
enum class SoundGroup : std::uint8_t { Effects, Music };

// Plays one WAV or Ogg Vorbis file from where it is. Its time is the simulation's, so all that it reports is the same
// whether anything is heard or not. A file that cannot be played gives one warning, and is a silence of no length.
class SoundSource : public Node {
 public:
  explicit SoundSource(std::string_view file = {});
  ~SoundSource() override;

  Output<> onFinished;  // it has played to its end; not after stop(), nor while it loops

  // From the asset root. Another file begins at its start.
  const std::string& file() const;
  void setFile(std::string_view file);

  // ---- Playing. Fades are in seconds.

  // From the start, even if it is playing.
  virtual void play(float fadeIn = 0);
  void stop(float fadeOut = 0);
  void pause() { setPaused(true); }
  void resume() { setPaused(false); }
  void setPaused(bool paused);

  bool playing() const { return playing_; }  // from play() to its end, paused or not
  bool paused() const { return paused_; }

  // Seconds into the file. Seek after play().
  float time() const;
  void seek(float seconds);
  float duration() const;

  bool looping() const { return loop_; }
  void setLooping(bool loop);

  // Whether it goes on while the world is paused, as Music does.
  bool whilePaused() const { return whilePaused_; }
  void setWhilePaused(bool goesOn);

  // ---- How it sounds

  // From 0 to 4; 1 is as recorded. In a fade, this is where the fade ends.
  float volume() const { return volume_.to; }
  void setVolume(float volume, float fade = 0);

  // From 1/16 to 8; 2 is an octave higher, and twice as fast.
  float pitch() const { return pitch_; }
  void setPitch(float pitch);

  SoundGroup group = SoundGroup::Effects;
  bool positional = true;   // if not, it sounds the same wherever it is
  float nearDistance = 5;   // metres within which it has its full volume
  float farDistance = 100;  // and beyond which it is silent
  float priority = 1;       // multiplies its loudness when there are more sounds than voices

  // Whether it destroys itself when it has finished or stopped.
  bool temporary = false;

  static void reflect(Class<SoundSource>& c);

 private:
  friend class Audio;
  friend class Music;
  friend class detail::AudioSync;
  friend class detail::VoicePicker;

  bool advancing() const { return playing_ && !paused_; }
  bool stopping() const { return playing_ && envelope_.to == 0; }
  std::uint64_t now() const;
  std::int64_t clock() const;
  std::uint64_t endTick() const;
  float gain() const;
  void anchor();
  void jumpTo(std::int64_t clock);
  void setPlaying(bool playing);
  void end();

  detail::AudioSync& sync_;
  const detail::SoundFile* file_;
  std::int64_t anchor_ = 0;  // nanoseconds into the file, at anchorTick_
  std::uint64_t anchorTick_ = 0;
  std::uint64_t wakeTick_ = 0;   // of its place in the queue of endings; 0 for none
  std::uint64_t weighedIn_ = 0;  // the last choice of voices that looked at it; no game may see this
  detail::SoundRamp volume_;
  detail::SoundRamp envelope_;  // of play() and stop()
  float pitch_ = 1;
  std::uint32_t listed_ = 0;  // its place among those that advance, from 1
  bool playing_ = false, paused_ = false, loop_ = false, whilePaused_ = false;
};

// A looping source in the music group, with no position. One plays at a time: as it begins, the others fade out.
class Music : public SoundSource {
 public:
  explicit Music(std::string_view file = {});

  float crossFade = 1;  // seconds

  // If it is already playing, it goes on.
  void play(float fadeIn = 0) override;
  void onSpawn() override;

  static void reflect(Class<Music>& c);

 private:
  bool fadeOutOthers();
};

// A pair of ears. While the world has none that is on, each camera that draws on the screen is one.
// With several, a sound is heard as the nearest hears it.
class SoundListener : public Node {
 public:
  SoundListener();

  bool on = true;

  // If set, left and right are this object's. Ears on a character then still turn with the camera.
  Ref<Spatial> facing;

  static void reflect(Class<SoundListener>& c);
};

}  // namespace tercet
