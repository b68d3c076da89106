// OpenAL reads its settings once, so each of these has a process of its own.
#include "audio/speakers.h"

#include <sys/resource.h>

#include <csignal>

#include "audio/openal_sound.h"
#include "sound/sound_fixture.h"
#include "support/eventually.h"
#include "world/audio/audio_sync.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

struct Room {
  explicit Room(const char* driver) {
    setenv("ALSOFT_CONF", device.settings.c_str(), 1);
    setenv("ALSOFT_DRIVERS", driver, 1);
    setenv("ALSA_CONFIG_PATH", folder.write("no_cards.conf", "").c_str(), 1);
    unsetenv("ALSOFT_LOGLEVEL");
    writeTone(folder / "tone.wav");
    writeTone(folder / "long.wav", {.seconds = 11});
    sound.useSpeakers(speed);
    engine.emplace(Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value());
    detail::WorldState::of(engine->world()).audio->use(sound);
  }

  void hear(double hertz, const char* when) const { require(device.comesToPlay(hertz), when); }

  static void require(bool holds, const char* what) {
    if (!holds) warn(what);
  }

  ScratchFolder folder;
  WaveDevice device{folder};
  std::atomic<float> speed = 1;
  detail::OpenAlSound sound;
  std::optional<Engine> engine;
};

// It must print nothing.
void inOwnProcess(const char* driver, void (*scene)(Room&)) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto play = [&] {
    {
      Room room(driver);
      scene(room);
    }
    std::exit(0);
  };
  EXPECT_EXIT(play(), testing::ExitedWithCode(0), testing::Eq(""));
}

TEST(Loudspeakers, TheFirstSoundOpensTheDeviceWhichFollowsTheGamesSpeed) {
  inOwnProcess("wave", [](Room& room) {
    Audio& audio = room.engine->world().audio();
    Room::require(static_cast<bool>(audio.load("long.wav")), "loading");
    room.engine->tick(5);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    Room::require(!std::filesystem::exists(room.device.output), "the device is open too soon");

    audio.playMusic("long.wav");
    room.engine->tick();
    room.hear(440, "at first");
    room.speed = 0;
    room.hear(0, "while the debugger has paused");
    room.speed = 0.5f;
    room.hear(220, "in slow motion");
    room.engine.reset();
    room.hear(0, "after the world has ended");
  });
}

TEST(Loudspeakers, WithNoDeviceNothingIsPrinted) {
  inOwnProcess("alsa", [](Room& room) {
    const Ref<Music> piece = room.engine->world().audio().playMusic("tone.wav", {.loop = false});
    room.engine->tick(59);
    Room::require(static_cast<bool>(piece), "it has ended too soon");
    room.engine->tick();
    Room::require(!piece, "it has not ended");
  });
}

// The driver reports a write that fails as a device that has been unplugged, and begins its file again when opened.
TEST(Loudspeakers, SoundComesBackAfterTheDeviceIsLost) {
  inOwnProcess("wave", [](Room& room) {
    const Ref<Music> piece = room.engine->world().audio().playMusic("long.wav");
    room.engine->tick();
    room.hear(440, "at first");

    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit usual = limit;
    limit.rlim_cur = std::filesystem::file_size(room.device.output) + 100000;
    setrlimit(RLIMIT_FSIZE, &limit);
    const auto full = [&] { return std::filesystem::file_size(room.device.output) == limit.rlim_cur; };
    Room::require(eventually(full), "the device is not lost");
    Room::require(eventually([&] { return !full(); }), "the device is not opened again");
    setrlimit(RLIMIT_FSIZE, &usual);

    piece->setPitch(2);
    room.engine->tick();
    room.hear(880, "at last");
  });
}

TEST(Loudspeakers, WhatBeganInATickThatWasMissedStillBeginsThere) {
  const std::vector<detail::Voice> missed{{.run = 1, .seconds = 0, .begins = true},
                                          {.run = 2, .seconds = 4},
                                          {.run = 3, .begins = true, .ending = true},
                                          {.run = 4, .begins = true}};
  std::vector<detail::Voice> latest{{.run = 1, .seconds = 0.1}, {.run = 2, .seconds = 4.1}};
  detail::keepBeginnings(missed, latest);
  ASSERT_EQ(latest.size(), 3u);
  EXPECT_EQ(latest[0].seconds, 0);
  EXPECT_EQ(latest[1].seconds, 4.1);
  EXPECT_EQ(latest[2].run, 3u);
}

}  // namespace
}  // namespace tercet::test
