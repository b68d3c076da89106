#include <random>

#include "sound/sound_fixture.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;

class SoundTiming : public SoundFixture {
 protected:
  SoundTiming() {
    world.connect(source, &SoundSource::onFinished, [this] { finishes.push_back(world.tick()); });
  }

  Ref<SoundSource> source = world.spawn<SoundSource>("bell", "tone.wav");
  std::vector<std::uint64_t> finishes;
};

TEST_F(SoundTiming, ItFinishesAfterItsLengthOverItsPitch) {
  EXPECT_EQ(source->duration(), 1);
  source->play();
  engine.tick(30);
  EXPECT_FLOAT_EQ(source->time(), 0.5f);
  engine.tick(70);
  EXPECT_FALSE(source->playing());

  source->play();
  engine.tick(20);
  source->setPitch(2);
  engine.tick(80);

  source->play();
  engine.tick(15);
  source->setPitch(0.5f);
  engine.tick(100);
  EXPECT_THAT(finishes, ElementsAre(60, 140, 275));
}

TEST_F(SoundTiming, PausingSeekingAndPlayingAgainMoveTheEnd) {
  source->play();
  engine.tick(10);
  source->pause();
  engine.tick(90);
  EXPECT_TRUE(source->playing());
  source->resume();
  engine.tick(100);

  source->play();
  engine.tick(50);
  source->play();
  engine.tick(20);
  source->seek(0.75f);
  engine.tick(100);
  EXPECT_THAT(finishes, ElementsAre(150, 285));
}

TEST_F(SoundTiming, ALoopEndsOnlyWhenItStopsLooping) {
  source->setLooping(true);
  source->play();
  engine.tick(150);
  EXPECT_NEAR(source->time(), 0.5f, 1e-6f);
  source->setLooping(false);
  engine.tick(100);
  EXPECT_THAT(finishes, ElementsAre(180));
}

TEST_F(SoundTiming, StoppingIsNotFinishing) {
  source->play();
  source->stop();
  engine.tick(70);
  source->temporary = true;
  source->play();
  source->stop(0.5f);
  engine.tick(29);
  EXPECT_TRUE(source->playing());
  engine.tick();
  EXPECT_FALSE(source);
  EXPECT_THAT(finishes, ElementsAre());
}

TEST_F(SoundTiming, ANewSourceInAnOldSlotKeepsItsOwnTime) {
  source->play();
  source->destroy();
  engine.tick(10);
  const Ref<SoundSource> next = world.spawn<SoundSource>("next", "tone.wav");
  next->play();
  engine.tick(59);
  EXPECT_TRUE(next->playing());
  engine.tick();
  EXPECT_FALSE(next->playing());
}

TEST_F(SoundTiming, ALevelStartsAndWiresSounds) {
  folder.write("level.json", R"({"version": 1, "objects": [
    {"class": "sound", "name": "first", "properties": {"playing": true, "pitch": 2, "file": "Tone.WAV"},
     "connections": [{"output": "OnFinished", "target": "bell", "input": "Play"},
                     {"output": "OnFinished", "target": "bell", "input": "FadeTo", "parameter": [0.25, 1]}]},
    {"class": "music", "name": "theme", "properties": {"file": "tone.wav", "playing": true}},
    {"class": "listener"}]})");
  const auto loaded = loadLevel(world, "level.json");
  ASSERT_TRUE(loaded) << loaded.error().message();
  engine.tick(100);
  EXPECT_THAT(finishes, ElementsAre(90));
  EXPECT_EQ(source->volume(), 0.25f);
  EXPECT_EQ(audio.music(), world.find("theme"));
}

// Also against counting each source's time tick by tick.
TEST_F(SoundTiming, TheGameIsTheSameWhetherItIsHeardOrNot) {
  write("short.wav", {.seconds = 0.25});
  const auto playOut = [&](bool heard) {
    Engine game = makeEngine();
    std::mt19937 chance(7);
    std::vector<Ref<SoundSource>> sources(20);
    std::vector<int> quarterTicksLeft(sources.size());
    for (Ref<SoundSource>& one : sources) one = game.world().spawn<SoundSource>({}, "short.wav");
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < 200; ++tick) {
      const std::size_t i = chance() % sources.size();
      const auto deed = chance() % 4;
      if (deed < 2) sources[i]->play();
      if (deed < 2) quarterTicksLeft[i] = 60;
      if (deed == 2) sources[i]->setPitch(static_cast<float>(1 + chance() % 8) / 4);
      if (deed == 3) sources[i]->setPaused(!sources[i]->paused());
      for (std::size_t k = 0; k < sources.size(); ++k)
        quarterTicksLeft[k] -= sources[k]->paused() ? 0 : static_cast<int>(sources[k]->pitch() * 4);
      heard ? static_cast<void>(game.listen(1)) : game.tick();
      for (std::size_t k = 0; k < sources.size(); ++k) EXPECT_EQ(sources[k]->playing(), quarterTicksLeft[k] > 0);
      hashes.push_back(game.world().hash());
    }
    return hashes;
  };
  EXPECT_EQ(playOut(true), playOut(false));
}

}  // namespace
}  // namespace tercet::test
