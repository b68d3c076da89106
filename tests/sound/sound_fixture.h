// A world with tones to play, and ways to measure what is heard. Its camera is at the origin and looks along -Z.
#pragma once

#include <gmock/gmock.h>
#include <sndfile.h>
#include <tercet/tercet.h>

#include <span>

#include "support/scratch_folder.h"

namespace tercet::test {

// A sine that is half as loud as can be.
struct Tone {
  double seconds = 1;
  double hertz = 440;
  double thenHertz = 0;   // if given, of its second half
  double rightHertz = 0;  // if given, it is stereo
  int rate = 8000;
  int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
};

inline constexpr int kVorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;

void writeTone(const std::filesystem::path& file, const Tone& tone = {});

// The amplitude of a sine with the same power; and of the part at one frequency.
double levelOf(std::span<const float> samples);
double levelAt(std::span<const float> samples, double hertz);

// Of a single sine.
double hertzOf(std::span<const float> samples);

// OpenAL's "wave" driver, which stands for a device and plays into a file by the clock.
struct WaveDevice {
  explicit WaveDevice(const ScratchFolder& folder);

  // Waits until the last tenth of a second is that tone, or with 0 is silent.
  bool comesToPlay(double hertz) const;

  std::filesystem::path output;
  std::filesystem::path settings;  // for ALSOFT_CONF
};

class SoundFixture : public testing::Test {
 protected:
  static constexpr double kSilence = 1e-4;

  SoundFixture();

  Engine makeEngine() const { return Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value(); }
  void write(std::string_view name, const Tone& tone = {}) const { writeTone(folder / name, tone); }
  Ref<SoundSource> loopAt(Vec3 position, std::string_view file = "tone.wav");

  SoundCapture listen(int ticks) { return engine.listen(ticks).value(); }

  // A tenth of a second, once a change has settled.
  SoundCapture settled();

  ScratchFolder folder;
  Engine engine = makeEngine();
  World& world = engine.world();
  Audio& audio = world.audio();
};

}  // namespace tercet::test
