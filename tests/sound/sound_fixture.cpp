#include "sound/sound_fixture.h"

#include <cmath>
#include <complex>
#include <cstdlib>
#include <cstring>
#include <numbers>

#include "support/eventually.h"

namespace tercet::test {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// So that OpenAL does not look for the sound server of the machine that runs the tests.
const int kNoDrivers = setenv("ALSOFT_DRIVERS", "null", 1);

}  // namespace

void writeTone(const std::filesystem::path& file, const Tone& tone) {
  SF_INFO info{};
  info.samplerate = tone.rate;
  info.channels = tone.rightHertz > 0 ? 2 : 1;
  info.format = tone.format;
  std::vector<float> samples;
  const long frames = std::lround(tone.seconds * tone.rate);
  for (long i = 0; i < frames; ++i) {
    const auto add = [&](double hertz) {
      samples.push_back(static_cast<float>(0.5 * std::sin(kTurn * hertz * static_cast<double>(i) / tone.rate)));
    };
    add(tone.thenHertz > 0 && i >= frames / 2 ? tone.thenHertz : tone.hertz);
    if (info.channels == 2) add(tone.rightHertz);
  }
  SNDFILE* out = sf_open(file.c_str(), SFM_WRITE, &info);
  ASSERT_NE(out, nullptr) << sf_strerror(nullptr);
  sf_writef_float(out, samples.data(), frames);
  sf_close(out);
}

double levelOf(std::span<const float> samples) {
  double sum = 0;
  for (const float sample : samples) sum += sample * sample;
  return std::sqrt(2 * sum / static_cast<double>(samples.size()));
}

double levelAt(std::span<const float> samples, double hertz) {
  const std::complex<double> step = std::polar(1.0, kTurn * hertz / SoundCapture::kRate);
  std::complex<double> sum = 0, phase = 1;
  for (const float sample : samples) {
    sum += phase * static_cast<double>(sample);
    phase *= step;
  }
  return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

double hertzOf(std::span<const float> samples) {
  std::vector<double> rises;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1] < 0 && samples[i] >= 0)
      rises.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
  }
  if (rises.size() < 2) return 0;
  return static_cast<double>(rises.size() - 1) * SoundCapture::kRate / (rises.back() - rises.front());
}

WaveDevice::WaveDevice(const ScratchFolder& folder) : output(folder / "heard.wav") {
  const std::string general = "[general]\nchannels=mono\nsample-type=float32\nfrequency=48000\n";
  settings = folder.write("openal.conf", general + "[wave]\nfile=" + output.string() + "\n");
}

bool WaveDevice::comesToPlay(double hertz) const {
  return eventually([&] {
    std::vector<float> samples(SoundCapture::kRate / 10);
    const std::string bytes = contentsOf(output);
    const std::size_t count = samples.size() * sizeof(float);
    if (bytes.size() < 2 * count) return false;
    std::memcpy(samples.data(), &bytes[bytes.size() / sizeof(float) * sizeof(float) - count], count);
    return hertz > 0 ? levelAt(samples, hertz) > 0.1 : levelOf(samples) < 1e-4;
  });
}

SoundFixture::SoundFixture() {
  EXPECT_EQ(kNoDrivers, 0);
  write("tone.wav");
  world.camera()->setPosition(Vec3(0));
}

Ref<SoundSource> SoundFixture::loopAt(Vec3 position, std::string_view file) {
  const Ref<SoundSource> source = audio.loop(file, world.root());
  source->setPosition(position);
  return source;
}

SoundCapture SoundFixture::settled() {
  listen(4);
  return listen(6);
}

}  // namespace tercet::test
