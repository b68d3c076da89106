#include <algorithm>
#include <random>

#include "sound/sound_fixture.h"
#include "support/allocations.h"
#include "world/audio/audio_sync.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

// Keeps the last voices, and mixes nothing.
class VoiceLog final : public detail::SoundSystem {
 public:
  Result<std::shared_ptr<const detail::SoundClip>> load(const std::filesystem::path& file) override {
    return std::make_shared<const detail::SoundClip>(detail::SoundClip{file, 8000, 1, 8000});
  }
  bool heard() const override { return true; }
  void play(std::span<const detail::Voice> latest) override {
    voices.assign(latest.begin(), latest.end());
    ++calls;
  }

  std::vector<detail::Voice> voices;
  int calls = 0;
};

// As a base, the log outlasts the world.
struct HasVoiceLog {
  VoiceLog log;
};

class SoundCrowd : public HasVoiceLog, public SoundFixture {
 protected:
  SoundCrowd() { sync.use(log); }

  detail::AudioSync& sync = *detail::WorldState::of(world).audio;
};

TEST_F(SoundCrowd, OfTenThousandTheNearestAreHeardAndFewAreLookedAt) {
  std::mt19937 chance(5);
  std::uniform_real_distribution<float> across(-300, 300);
  std::vector<Vec3> places(10000);
  for (Vec3& place : places) {
    place.x = across(chance);
    place.z = across(chance);
    loopAt(place);
  }
  for (const Vec3 ears : {Vec3(0), Vec3(200, 0, -150)}) {
    world.camera()->setPosition(ears);
    engine.tick(16);
    EXPECT_LT(sync.picker.weighed, 700u);

    std::vector<float> nearest, heard;
    nearest.reserve(places.size());
    for (const Vec3 place : places) nearest.push_back(glm::distance(place, ears));
    std::ranges::sort(nearest);
    for (const detail::Voice& voice : log.voices) heard.push_back(glm::length(voice.position));
    std::ranges::sort(heard);
    ASSERT_EQ(heard.size(), 32u);
    // One that has a voice keeps it until another is a quarter louder.
    for (std::size_t i = 0; nearest[i] * 1.25f < heard.back(); ++i) EXPECT_FLOAT_EQ(heard[i], nearest[i]);
    EXPECT_LT(heard.back(), nearest[31] * 1.25f);
  }
}

TEST_F(SoundCrowd, SourcesThatAreNotPlayingAreNeverLookedAt) {
  for (int i = 0; i < 100; ++i) world.spawn<SoundSource>({}, "tone.wav");
  engine.tick(2);
  EXPECT_EQ(log.calls, 0);
  audio.play("tone.wav");
  engine.tick();
  EXPECT_EQ(sync.picker.weighed, 1u);
  engine.tick(100);
  EXPECT_EQ(log.calls, 61);
}

TEST_F(SoundCrowd, MusicMenusAndPriorityWinAndASteadyBattleAllocatesNothing) {
  audio.setVoiceLimit(8);
  audio.playMusic("tone.wav", {.volume = 0.01f});
  loopAt({0, 0, -50})->priority = 100;
  const Ref<SoundSource> gun = world.spawn<SoundSource>({}, "tone.wav");
  const auto fight = [&] {
    for (int tick = 0; tick < 70; ++tick) {
      for (int i = 0; i < 200; ++i) audio.play("tone.wav", {static_cast<float>(i), 0, 1});
      gun->play();
      engine.tick();
    }
  };
  fight();
  const std::size_t before = allocations;
  fight();
  EXPECT_EQ(allocations, before);

  audio.play("tone.wav", {.volume = 0.01f});
  engine.tick();
  EXPECT_EQ(log.voices.size(), 8u);
  EXPECT_EQ(std::ranges::count(log.voices, false, &detail::Voice::positional), 2);
  EXPECT_EQ(std::ranges::count(log.voices, Vec3(0, 0, -50), &detail::Voice::position), 1);
}

using LoudCrowd = SoundFixture;

TEST_F(LoudCrowd, TheMixNeverOverloadsAndNewSoundsAlwaysFindASource) {
  write("high.wav", {.hertz = 700});
  audio.setVoiceLimit(128);
  for (int tick = 0; tick < 8; ++tick) {
    for (int i = 0; i < 128; ++i) audio.play("tone.wav", {0, 0, -40 + 5 * static_cast<float>(tick)});
    const SoundCapture heard = listen(1);
    EXPECT_LT(std::ranges::max(heard.left), 1.01f);
  }
  for (int i = 0; i < 128; ++i) audio.play("high.wav");
  listen(1);
  EXPECT_NEAR(hertzOf(listen(2).left), 700, 2);
}

}  // namespace
}  // namespace tercet::test
