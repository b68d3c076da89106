#include "frame/sound/sound_system.h"
#include "sound/sound_fixture.h"
#include "world/audio/audio_sync.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

using Tunes = SoundFixture;

TEST_F(Tunes, ALongFileIsStreamedAndLoopsWithNoGap) {
  write("long.wav", {.seconds = 10.1, .hertz = 100});
  EXPECT_TRUE(detail::WorldState::of(world).audio->files.get("long.wav").clip->streamed());
  audio.playMusic("long.wav")->seek(9);
  listen(4);
  const std::vector<float> heard = listen(150).left;
  ASSERT_GT(levelOf(heard), 0.2);
  constexpr std::size_t kPeriod = SoundCapture::kRate / 100;
  float furthest = 0;
  for (std::size_t i = kPeriod; i < heard.size(); ++i)
    furthest = std::max(furthest, std::abs(heard[i] - heard[i - kPeriod]));
  EXPECT_LT(furthest, 0.005f);
}

TEST_F(Tunes, AnOggStreamSeeksLoopsAndEnds) {
  write("long.ogg", {.seconds = 12, .thenHertz = 700, .format = kVorbis});
  const Ref<Music> piece = audio.playMusic("long.ogg");
  EXPECT_EQ(piece->duration(), 12);
  EXPECT_NEAR(hertzOf(settled().left), 440, 2);
  piece->seek(11.7f);
  EXPECT_NEAR(hertzOf(settled().left), 700, 2);
  listen(10);
  EXPECT_NEAR(hertzOf(settled().left), 440, 2);

  piece->setLooping(false);
  piece->seek(11.7f);
  listen(18);
  EXPECT_LT(levelOf(settled().left), kSilence);
  EXPECT_FALSE(piece);
}

TEST_F(Tunes, OnePieceFadesIntoTheNext) {
  write("high.wav", {.hertz = 700});
  const Ref<Music> first = audio.playMusic("tone.wav");
  const double full = levelOf(settled().left);
  const Ref<Music> second = audio.playMusic("high.wav", {.fade = 1});
  EXPECT_EQ(audio.music(), second);
  listen(12);
  const SoundCapture early = listen(6);
  EXPECT_NEAR(levelAt(early.left, 440) / full, 0.75, 0.03);
  EXPECT_NEAR(levelAt(early.left, 700) / full, 0.25, 0.03);
  listen(42);
  EXPECT_FALSE(first);
  EXPECT_NEAR(levelAt(settled().left, 700) / full, 1, 0.03);

  audio.stopMusic(0.1f);
  EXPECT_FALSE(audio.music());
  listen(6);
  EXPECT_LT(levelOf(settled().left), kSilence);
  EXPECT_FALSE(second);
}

TEST_F(Tunes, AskingForWhatIsPlayingLetsItGoOn) {
  const Ref<Music> piece = audio.playMusic("tone.wav");
  engine.tick(30);
  EXPECT_EQ(audio.playMusic("./TONE.wav", {.volume = 0.5f}), piece);
  EXPECT_FLOAT_EQ(piece->time(), 0.5f);
  EXPECT_EQ(piece->volume(), 0.5f);
}

TEST_F(Tunes, ALevelsMusicTakesOverAndCanBeCalledBack) {
  folder.write("level.json", R"({"version": 1, "objects": [
    {"class": "music", "name": "calm", "properties": {"file": "tone.wav", "playing": true, "crossFade": 0.5}},
    {"class": "music", "name": "fight", "properties": {"file": "tone.wav"}}]})");
  const Ref<Music> title = audio.playMusic("tone.wav");
  ASSERT_TRUE(loadLevel(world, "level.json"));
  engine.tick(30);
  EXPECT_FALSE(title);

  const Ref<Music> calm = world.find<Music>("calm"), fight = world.find<Music>("fight");
  ASSERT_TRUE(world.send(fight, "Play"));
  engine.tick(10);
  EXPECT_EQ(audio.music(), fight);
  calm->play();
  EXPECT_NEAR(calm->time(), 40 / 60.0f, 1e-5f);
  engine.tick(70);
  EXPECT_TRUE(calm->playing());
  EXPECT_FALSE(fight->playing());
}

}  // namespace
}  // namespace tercet::test
