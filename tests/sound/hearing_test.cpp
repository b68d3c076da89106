#include <algorithm>

#include "sound/sound_fixture.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

using Hearing = SoundFixture;

double leftOverRight(const SoundCapture& heard) { return levelOf(heard.left) / std::max(levelOf(heard.right), 1e-9); }

TEST_F(Hearing, ASourceOnTheLeftIsLouderOnTheLeft) {
  const Ref<SoundSource> source = loopAt({-4, 0, 0});
  const SoundCapture left = settled();
  EXPECT_GT(levelOf(left.left), 0.25);
  EXPECT_GT(leftOverRight(left), 4);
  EXPECT_NEAR(hertzOf(left.left), 440, 1);

  source->setPosition({4, 0, 0});
  EXPECT_LT(leftOverRight(settled()), 0.25);
  source->setPosition({0, 0, -4});
  EXPECT_NEAR(leftOverRight(settled()), 1, 0.01);
}

TEST_F(Hearing, ItFadesWithDistanceAndIsSilentBeyondTheFarOne) {
  const Ref<SoundSource> source = loopAt({0, 0, -5});
  const double full = levelOf(settled().left);
  ASSERT_GT(full, 0.2);
  const auto shareAt = [&](float metres) {
    source->setPosition({0, 0, -metres});
    return levelOf(settled().left) / full;
  };
  EXPECT_NEAR(shareAt(10), 0.5, 0.01);
  EXPECT_NEAR(shareAt(20), 0.244, 0.005);
  EXPECT_NEAR(shareAt(80), 0.0235, 0.001);
  EXPECT_LT(shareAt(101), kSilence);
  source->nearDistance = 200;
  source->farDistance = 300;
  EXPECT_NEAR(shareAt(101), 1, 0.05);
}

TEST_F(Hearing, TheListenerTurnsWithTheCameraAndASourceMovesWithItsParent) {
  const Ref<Node> tank = world.spawn<Node>();
  audio.loop("tone.wav", tank);
  tank->setPosition({0, 0, -4});
  world.camera()->rotate(kUp, kPi / 2);
  EXPECT_LT(leftOverRight(settled()), 0.25);
  tank->destroy();
  EXPECT_LT(levelOf(settled().right), kSilence);
}

TEST_F(Hearing, AListenerTakesThePlaceOfTheCamera) {
  loopAt({500, 0, 0});
  EXPECT_LT(levelOf(settled().left), kSilence);
  const Ref<SoundListener> ears = world.spawn<SoundListener>();
  ears->setPose({504, 0, 0}, axisAngle(kUp, kPi));
  EXPECT_LT(leftOverRight(settled()), 0.25);
  ears->facing = world.camera();
  EXPECT_GT(leftOverRight(settled()), 4);
  ears->on = false;
  EXPECT_LT(levelOf(settled().left), kSilence);
}

TEST_F(Hearing, OnASplitScreenEachSoundIsHeardByTheNearestCamera) {
  write("high.wav", {.hertz = 700});
  loopAt({-4, 0, 0});
  loopAt({504, 0, 0}, "high.wav");
  const Ref<Camera> second = world.spawn<Camera>();
  second->setPosition({500, 0, 0});
  world.addCamera(second);
  const SoundCapture both = settled();
  EXPECT_GT(levelAt(both.left, 440), 0.25);
  EXPECT_GT(levelAt(both.right, 700), 0.25);

  second->drawToImage(8, 8);
  EXPECT_LT(levelAt(settled().right, 700), 0.001);
}

TEST_F(Hearing, AOneShotIsHeardWholeFromItsFirstTick) {
  write("blip.wav", {.seconds = 0.11, .hertz = 500});
  const std::uint64_t before = world.hash();
  audio.play("blip.wav", {-4, 0, 0});
  EXPECT_EQ(world.hash(), before);
  const SoundCapture heard = listen(20);
  const auto loud = [](float sample) { return std::abs(sample) > 0.05f; };
  const auto first = std::ranges::find_if(heard.left, loud);
  const auto last = std::find_if(heard.left.rbegin(), heard.left.rend(), loud).base();
  EXPECT_LT(first - heard.left.begin(), 200);
  EXPECT_NEAR(static_cast<double>(last - first), 0.11 * SoundCapture::kRate, 50);
  EXPECT_GT(leftOverRight(heard), 4);
}

TEST_F(Hearing, WhatHasNoPlaceKeepsItsChannelsAndWhatHasOneDoesNot) {
  write("stereo.wav", {.rightHertz = 700});
  world.camera()->setPosition({900, 0, 0});
  audio.play("stereo.wav");
  const SoundCapture plain = settled();
  EXPECT_NEAR(levelAt(plain.left, 440), 0.5, 0.03);
  EXPECT_NEAR(levelAt(plain.right, 700), 0.5, 0.03);
  EXPECT_LT(levelAt(plain.left, 700), 0.001);

  engine.tick();
  audio.play("stereo.wav", {896, 0, 0});
  const SoundCapture placed = settled();
  EXPECT_GT(levelAt(placed.left, 700), 4 * levelAt(placed.right, 700));
}

TEST_F(Hearing, VolumesMultiply) {
  const Ref<SoundSource> source = loopAt({0, 0, -4});
  const double full = levelOf(settled().left);
  source->setVolume(2);
  EXPECT_NEAR(levelOf(settled().left) / full, 2, 0.03);
  audio.setVolume(SoundGroup::Effects, 0.5f);
  audio.setMasterVolume(0.5f);
  audio.setVolume(SoundGroup::Music, 0);
  EXPECT_NEAR(levelOf(settled().left) / full, 0.5, 0.01);
  source->group = SoundGroup::Music;
  EXPECT_LT(levelOf(settled().left), kSilence);
}

TEST_F(Hearing, FadesAreStraightLines) {
  const Ref<SoundSource> source = loopAt({0, 0, -4});
  const double full = levelOf(settled().left);
  source->setVolume(0.2f, 1);
  listen(27);
  EXPECT_NEAR(levelOf(listen(6).left) / full, 0.6, 0.02);
  listen(30);
  EXPECT_NEAR(levelOf(listen(6).left) / full, 0.2, 0.01);

  source->setVolume(1);
  source->play(1);
  listen(12);
  EXPECT_NEAR(levelOf(listen(6).left) / full, 0.25, 0.02);
}

TEST_F(Hearing, StoppingDoesNotClick) {
  write("low.wav", {.hertz = 50});
  const Ref<SoundSource> source = loopAt({0, 0, -4}, "low.wav");
  std::vector<float> heard = listen(4).left;
  ASSERT_GT(std::abs(heard.back()), 0.1f);
  source->stop();
  const std::vector<float> after = listen(8).left;
  heard.insert(heard.end(), after.begin(), after.end());
  float steepest = 0;
  for (std::size_t i = 1; i < heard.size(); ++i) steepest = std::max(steepest, std::abs(heard[i] - heard[i - 1]));
  EXPECT_LT(steepest, 0.02f);
  EXPECT_LT(std::abs(heard.back()), kSilence);
}

TEST_F(Hearing, PitchAndDoppler) {
  const Ref<WorldObject> car = world.spawn();
  car->setPosition({0, 0, -60});
  const Ref<SoundSource> horn = audio.loop("tone.wav", car, {.pitch = 1.5f});
  EXPECT_NEAR(hertzOf(settled().left), 660, 1);
  horn->setPitch(1);
  car->setVelocity({0, 0, 30});
  EXPECT_NEAR(hertzOf(settled().left), 440 * 343.0 / 313, 1);
  car->setVelocity({0, 0, -30});
  EXPECT_NEAR(hertzOf(settled().left), 440 * 343.0 / 373, 1);
  audio.setDoppler(0);
  EXPECT_NEAR(hertzOf(settled().left), 440, 1);
}

TEST_F(Hearing, ATeleportMakesNoChirp) {
  const Ref<SoundSource> source = loopAt({0, 0, -2});
  settled();
  source->teleport({0, 0, -4});
  EXPECT_NEAR(hertzOf(listen(2).left), 440, 1);
}

TEST_F(Hearing, ASourceComesIntoEarshotWhereItsClockIs) {
  write("two.wav", {.seconds = 2, .thenHertz = 700});
  const Ref<SoundSource> source = loopAt({0, 0, -500}, "two.wav");
  listen(65);
  source->setPosition({0, 0, -4});
  EXPECT_NEAR(hertzOf(settled().left), 700, 1);
  source->seek(0.1f);
  EXPECT_NEAR(hertzOf(settled().left), 440, 1);
  source->pause();
  listen(70);
  EXPECT_LT(levelOf(settled().left), kSilence);
  source->resume();
  EXPECT_NEAR(hertzOf(settled().left), 440, 1);
}

TEST_F(Hearing, APausedWorldHoldsItsEffectsAndPlaysMusicAndMenus) {
  write("shot.wav", {.hertz = 600, .thenHertz = 700});
  write("music.wav", {.hertz = 800});
  write("menu.wav", {.seconds = 0.5, .hertz = 900});
  const Ref<SoundSource> source = loopAt({0, 0, -4});
  audio.play("shot.wav", {0, 0, -4});
  listen(31);

  world.setPaused(true);
  const Ref<Music> piece = audio.playMusic("music.wav");
  audio.play("menu.wav");
  const SoundCapture paused = settled();
  EXPECT_LT(levelAt(paused.left, 440) + levelAt(paused.left, 700), 0.002);
  EXPECT_GT(std::min(levelAt(paused.left, 800), levelAt(paused.left, 900)), 0.2);
  audio.stopMusic(1);
  listen(60);
  EXPECT_FALSE(piece);
  EXPECT_FLOAT_EQ(source->time(), 31 / 60.0f);

  world.setPaused(false);
  const SoundCapture resumed = settled();
  EXPECT_GT(std::min(levelAt(resumed.left, 440), levelAt(resumed.left, 700)), 0.2);
}

TEST_F(Hearing, NothingIsHeardInARewind) {
  write("high.wav", {.hertz = 700});
  loopAt({0, 0, -4});
  settled();
  detail::WorldState::of(world).mode = detail::PlayMode::Rewind;
  audio.play("high.wav");
  EXPECT_LT(levelOf(settled().left), kSilence);
  detail::WorldState::of(world).mode = detail::PlayMode::Replay;
  const SoundCapture after = settled();
  EXPECT_GT(levelAt(after.left, 440), 0.2);
  EXPECT_LT(levelAt(after.left, 700), 0.001);
}

TEST_F(Hearing, TwoWorldsHearOnlyThemselves) {
  write("high.wav", {.hertz = 700});
  loopAt({0, 0, -4});
  {
    Engine other = makeEngine();
    other.world().audio().play("high.wav");
    for (int i = 0; i < 2; ++i) {
      EXPECT_NEAR(hertzOf(settled().left), 440, 1);
      EXPECT_NEAR(hertzOf(other.listen(6).value().left), 700, 2);
    }
  }
  EXPECT_NEAR(hertzOf(settled().left), 440, 1);
}

TEST_F(Hearing, NonsenseNumbersLeaveTheMixWhole) {
  const float nan = std::nanf(""), infinity = HUGE_VALF;
  for (const float bad : {nan, infinity, -infinity, -1.0f, 0.0f}) {
    audio.play("tone.wav", Vec3(bad), {.volume = bad});
    audio.play("tone.wav", {1, 0, 0}, {.pitch = bad, .priority = bad});
    audio.play("tone.wav", {1, 0, 0}, {.nearDistance = bad});
    audio.play("tone.wav", {9, 0, 0}, {.farDistance = bad});
    const Ref<SoundSource> source = loopAt(Vec3(0));
    source->setVolume(1, bad);
    source->setPitch(bad);
    source->seek(bad);
    source->stop(bad);
    const SoundCapture heard = listen(3);
    EXPECT_TRUE(std::ranges::all_of(heard.left, [](float sample) { return std::abs(sample) < 1.1f; })) << bad;
  }
  EXPECT_GT(levelOf(settled().right), 0.1);
}

}  // namespace
}  // namespace tercet::test
