#include <algorithm>
#include <random>

#include "sound/sound_fixture.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class SoundFileKinds : public SoundFixture {
 protected:
  // All that playing it in every way prints.
  std::string warningsFrom(const std::string& name, int ticks = 2) {
    testing::internal::CaptureStderr();
    audio.play(name);
    audio.play(name, Vec3(0));
    const Ref<SoundSource> source = loopAt(Vec3(0), name);
    listen(ticks);
    source->destroy();
    engine.tick();
    return testing::internal::GetCapturedStderr();
  }

  void expectOneWarning(const std::string& name, const std::string& cause) {
    const std::string printed = warningsFrom(name);
    EXPECT_THAT(printed, HasSubstr(name + ": " + cause));
    EXPECT_EQ(std::ranges::count(printed, '\n'), 1) << printed;
  }

  std::string bytesOf(const Tone& tone) {
    write("sample", tone);
    return contentsOf(folder / "sample");
  }
};

TEST_F(SoundFileKinds, EveryCommonEncodingSoundsTheSame) {
  audio.play("tone.wav");
  const double usual = levelOf(settled().left);
  int number = 0;
  for (const Tone& tone :
       {Tone{.format = SF_FORMAT_WAV | SF_FORMAT_PCM_U8},
        Tone{.rate = 96000, .format = SF_FORMAT_WAVEX | SF_FORMAT_PCM_24},
        Tone{.rate = 11025, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT},
        Tone{.rate = 22050, .format = SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM}, Tone{.rate = 44100, .format = kVorbis}}) {
    const std::string name = std::to_string(++number);
    write(name, tone);
    EXPECT_EQ(warningsFrom(name), "");
    EXPECT_NEAR(audio.load(name).value(), 1, 0.03) << name;
    audio.play(name);
    const SoundCapture heard = settled();
    EXPECT_NEAR(hertzOf(heard.left), 440, 1) << name;
    EXPECT_NEAR(levelOf(heard.left) / usual, 1, 0.05) << name;
  }
}

TEST_F(SoundFileKinds, TheGamesSoundsAreWholeAndCanBeHeard) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(TERCET_GAME_SOUNDS)) {
    EXPECT_EQ(warningsFrom(entry.path().string()), "");
    audio.play(entry.path().string());
    EXPECT_GT(levelOf(listen(6).left), 0.01) << entry.path();
    ++count;
  }
  EXPECT_GE(count, 13);
}

TEST_F(SoundFileKinds, NamesAreFoundAsPeopleWriteThem) {
  folder.write("Geräusche/big {bang} %s.WAV", contentsOf(folder / "tone.wav"));
  EXPECT_EQ(audio.load(R"(geräusche\Big {Bang} %s.wav)").value(), 1);
}

TEST_F(SoundFileKinds, AMissingFileIsASilenceOfNoLength) {
  EXPECT_THAT(audio.load("gone.wav").error().message(), HasSubstr("gone.wav: no such file"));
  expectOneWarning("gone.wav", "no such file");
  const Ref<SoundSource> source = world.spawn<SoundSource>({}, "gone.wav");
  int finishes = 0;
  world.connect(source, &SoundSource::onFinished, [&] { ++finishes; });
  source->play();
  engine.tick();
  EXPECT_EQ(finishes, 1);
}

TEST_F(SoundFileKinds, ABadFileGivesOneWarningWithItsCause) {
  const std::string wav = bytesOf({}), ogg = bytesOf({.seconds = 9, .rate = 22050, .format = kVorbis});
  const auto changed = [](std::string bytes, std::size_t at, std::string_view part) {
    return bytes.replace(at, part.size(), part);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is empty"},
      {"ID3 and an MP3 after it", "is neither a WAV nor an Ogg file"},
      {wav.substr(0, 30), "is cut short; the sound is left out"},
      {wav.substr(0, 5000), "is cut short, and plays as far as it goes"},
      {ogg.substr(0, 1000), "is cut short"},
      {ogg.substr(0, ogg.size() - 100), "is cut short"},
      {changed(ogg, 40, "damage"), "cannot be decoded"},
      {changed(ogg, ogg.size() * 2 / 3, "damage"), "is damaged"},
      {changed(wav, 22, "\x06"), "has 6 channels; a sound is mono or stereo"},
      {changed(wav, 25, "\x01"), "has 320 samples a second; the limits are 1000 and 192000"},
      {bytesOf({.seconds = 0}), "holds no sound"}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const std::string name = "bad" + std::to_string(i);
    folder.write(name, cases[i].first);
    expectOneWarning(name, cases[i].second);
  }
  folder.write("folder.wav/inside", "");
  expectOneWarning("folder.wav", "is not a regular file");
}

TEST_F(SoundFileKinds, AStreamWhoseFileHasGoneWarnsOnce) {
  write("long.wav", {.seconds = 11});
  ASSERT_TRUE(audio.load("long.wav"));
  std::filesystem::remove(folder / "long.wav");
  expectOneWarning("long.wav", "no such file");
}

TEST_F(SoundFileKinds, ScrambledFilesNeverCrashAndWarnAtMostOnce) {
  std::mt19937 chance(3);
  int number = 0, warned = 0;
  for (const Tone& tone : {Tone{.seconds = 0.1}, Tone{.seconds = 11, .rate = 1000}, Tone{.format = kVorbis},
                           Tone{.seconds = 11, .format = kVorbis}}) {
    const std::string whole = bytesOf(tone);
    for (int round = 0; round < 40; ++round) {
      std::string bytes = whole;
      const std::size_t at = chance() % (round % 2 == 0 ? 60 : bytes.size());
      bytes[at] = static_cast<char>(chance());
      if (round % 5 == 0) bytes.resize(chance() % bytes.size());
      const std::string name = "scrambled" + std::to_string(++number);
      folder.write(name, bytes);
      const std::string printed = warningsFrom(name, 1);
      EXPECT_LE(std::ranges::count(printed, '\n'), 1) << printed;
      warned += printed.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(warned, 40);
}

}  // namespace
}  // namespace tercet::test
