// What levels, entity I/O and saved games know of sounds.
#include "world/audio/audio_sync.h"
#include "world/audio/sound_units.h"
#include "world/engine_classes.h"

namespace tercet {
namespace {

// Where it set out from, its length in ticks, and how many are left. One that is over is all zeros.
Vec3 packedSoundFade(const detail::SoundRamp& ramp, std::uint64_t now) {
  const std::uint64_t left = ramp.ticksLeft(now);
  return left > 0 ? Vec3(ramp.from, static_cast<float>(ramp.ticks), static_cast<float>(left)) : Vec3(0);
}

void unpackSoundFade(Vec3 packed, std::uint64_t now, detail::SoundRamp& ramp) {
  const float ticks = detail::keptWithin(packed.y, 0, detail::kLongestSoundFade);
  ramp.from = detail::keptWithin(packed.x, 0, detail::kLoudestVolume);
  ramp.ticks = static_cast<std::uint32_t>(ticks);
  ramp.end = now + static_cast<std::uint64_t>(detail::keptWithin(packed.z, 0, ticks));
}

void declareSoundInputs(Class<SoundSource>& c) {
  c.input("Play", [](SoundSource& s) { s.play(); }, {.help = "Plays it from the start."});
  c.input("Stop", [](SoundSource& s) { s.stop(); }, {.help = "Stops it at once."});
  c.input("Toggle", [](SoundSource& s) { s.playing() ? s.stop() : s.play(); }, {.help = "Plays or stops it."});
  c.input("FadeIn", &SoundSource::play, {.help = "Plays it, rising from silence over these seconds.", .min = 0});
  c.input("FadeOut", &SoundSource::stop, {.help = "Stops it, falling to silence over these seconds.", .min = 0});
  c.input("Pause", &SoundSource::pause, {.help = "Holds it where it is."});
  c.input("Resume", &SoundSource::resume, {.help = "Lets it go on."});
  c.input("Seek", &SoundSource::seek, {.help = "Jumps to this many seconds into the file.", .min = 0});
  c.input("SetVolume", [](SoundSource& s, float to) { s.setVolume(to); },
          {.help = "1 is as recorded.", .min = 0, .max = detail::kLoudestVolume});
  c.input("FadeTo", [](SoundSource& s, Vec2 fade) { s.setVolume(fade.x, fade.y); },
          {.help = "A volume, and the seconds that it takes to get there.", .min = 0});
  c.input("SetPitch", &SoundSource::setPitch,
          {.help = "2 is an octave higher.", .min = detail::kLowestPitch, .max = detail::kHighestPitch});
}

}  // namespace

void SoundSource::reflect(Class<SoundSource>& c) {
  c.name("sound").help("Plays a WAV or Ogg Vorbis file from where it is.");
  c.property("file", &SoundSource::file, &SoundSource::setFile, {.help = "From the asset root."});
  c.property("loop", &SoundSource::looping, &SoundSource::setLooping, {.help = "It starts again at its end."});
  c.property("playing", &SoundSource::playing, &SoundSource::setPlaying, {.help = "If set, it begins with the level."});
  c.property("paused", &SoundSource::paused, &SoundSource::setPaused, {.help = "It is held where it is."});
  c.property("whilePaused", &SoundSource::whilePaused, &SoundSource::setWhilePaused,
             {.help = "It goes on while the world is paused."});
  c.property("volume", &SoundSource::volume, [](SoundSource& s, float to) { s.setVolume(to); },
             {.help = "1 is as recorded.", .min = 0, .max = detail::kLoudestVolume});
  c.property(
      "pitch", &SoundSource::pitch, &SoundSource::setPitch,
      {.help = "2 is an octave higher, and twice as fast.", .min = detail::kLowestPitch, .max = detail::kHighestPitch});
  c.property("group", &SoundSource::group,
             {.help = "Which of the player's volumes it follows.",
              .choices = {{"effects", SoundGroup::Effects}, {"music", SoundGroup::Music}}});
  c.property("positional", &SoundSource::positional, {.help = "If not, it sounds the same wherever it is."});
  c.property("nearDistance", &SoundSource::nearDistance,
             {.help = "Metres within which it has its full volume.", .min = 0});
  c.property("farDistance", &SoundSource::farDistance, {.help = "Metres beyond which it is silent.", .min = 0});
  c.property("priority", &SoundSource::priority,
             {.help = "Multiplies its loudness when there are more sounds than voices.", .min = 0});
  c.property("temporary", &SoundSource::temporary, {.help = "It destroys itself when it has finished or stopped."});
  c.property("time", &SoundSource::time, {.help = "Seconds into the file."});
  c.property("duration", &SoundSource::duration, {.help = "The file's length in seconds."});

  c.property("clock", &SoundSource::clock, &SoundSource::jumpTo,
             {.help = "Nanoseconds into the file.", .min = 0, .max = 1e15, .state = true});
  c.property(
      "volumeFade", [](const SoundSource& s) { return packedSoundFade(s.volume_, s.now()); },
      [](SoundSource& s, Vec3 fade) { unpackSoundFade(fade, s.now(), s.volume_); },
      {.help = "The volume that a fade began at, its ticks, and those left.", .state = true});
  c.property(
      "playFade", [](const SoundSource& s) { return packedSoundFade(s.envelope_, s.now()); },
      [](SoundSource& s, Vec3 fade) {
        unpackSoundFade(fade, s.now(), s.envelope_);
        s.sync_.reschedule(s);
      },
      {.help = "The same for fading in or out.", .state = true});
  c.property("stopping", &SoundSource::stopping,
             [](SoundSource& s, bool stopping) {
               s.envelope_.to = stopping ? 0 : 1;
               s.sync_.reschedule(s);
             },
             {.help = "It is fading out.", .state = true});

  declareSoundInputs(c);
  c.output("OnFinished", &SoundSource::onFinished, {.help = "It has played to its end, and was not stopped."});
}

void Music::reflect(Class<Music>& c) {
  c.name("music").help("A looping sound in the music group, with no position. As one begins, the others fade out.");
  c.property("crossFade", &Music::crossFade, {.help = "Seconds over which it takes the place of another.", .min = 0});
}

void SoundListener::reflect(Class<SoundListener>& c) {
  c.name("listener").help("A pair of ears. While there is none that is on, each camera on the screen is one.");
  c.property("on", &SoundListener::on, {.help = "Whether it hears."});
  c.property("facing", &SoundListener::facing, {.help = "If set, left and right are this object's."});
  c.input("TurnOn", [](SoundListener& listener) { listener.on = true; }, {.help = "It hears."});
  c.input("TurnOff", [](SoundListener& listener) { listener.on = false; }, {.help = "It does not."});
}

void detail::addAudioClasses() { listAsBuiltIn<SoundSource, Music, SoundListener>(); }

}  // namespace tercet
