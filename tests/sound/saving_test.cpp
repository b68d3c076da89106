#include "sound/sound_fixture.h"

namespace tercet::test {
namespace {

class SavedSounds : public SoundFixture {
 protected:
  std::string file = (folder / "game.save").string();
};

TEST_F(SavedSounds, ALoadedGameGoesOnFromTheMiddleOfItsSoundsAndFades) {
  write("two.wav", {.seconds = 2, .hertz = 600, .thenHertz = 700});
  write("next.wav", {.hertz = 800});
  const Ref<SoundSource> bell = world.spawn<SoundSource>("bell", "two.wav");
  const Ref<SoundSource> echo = world.spawn<SoundSource>("echo", "tone.wav");
  const Ref<SoundSource> waiting = loopAt({3, 0, 0});
  world.connect(bell, echo, "OnFinished", "Play");
  bell->play();
  audio.playMusic("tone.wav");
  engine.tick(50);
  waiting->pause();
  echo->setPitch(0.7f);
  bell->setVolume(0.5f, 1);
  audio.playMusic("next.wav");
  engine.tick(15);
  saveGame(world, file);

  Engine other = makeEngine();
  other.tick(500);
  const Result<void> loaded = loadGame(other.world(), file);
  ASSERT_TRUE(loaded) << loaded.error().message();
  EXPECT_EQ(other.world().hash(), world.hash());
  listen(4);
  ASSERT_TRUE(other.listen(4));
  const SoundCapture original = listen(6), copy = other.listen(6).value();
  for (const double hertz : {440, 700, 800}) {
    EXPECT_GT(levelAt(copy.left, hertz), 0.05) << hertz;
    EXPECT_NEAR(levelAt(copy.left, hertz), levelAt(original.left, hertz), 0.002) << hertz;
  }
  for (int tick = 0; tick < 60; ++tick) {
    engine.tick();
    other.tick();
    ASSERT_EQ(other.world().hash(), world.hash()) << tick;
  }
  EXPECT_TRUE(other.world().find<SoundSource>("echo")->playing());
}

TEST_F(SavedSounds, ANewLevelEndsTheOldOnesSoundsButNotMusicThatIsKept) {
  write("shot.wav", {.hertz = 600});
  write("music.wav", {.hertz = 800});
  folder.write("next.json", R"({"version": 1, "objects": [{"class": "listener"}]})");
  loopAt({0, 0, -4});
  audio.play("shot.wav", {0, 0, -4});
  audio.playMusic("music.wav");
  audio.setMasterVolume(0.5f);
  const double before = levelAt(settled().left, 800);

  ASSERT_TRUE(changeLevel(world, "next.json", {.keep = {audio.music()}}));
  const SoundCapture after = settled();
  EXPECT_LT(levelAt(after.left, 440) + levelAt(after.left, 600), 0.002);
  EXPECT_NEAR(levelAt(after.left, 800) / before, 1, 0.02);
  EXPECT_FLOAT_EQ(audio.music()->time(), 20 / 60.0f);
}

}  // namespace
}  // namespace tercet::test
