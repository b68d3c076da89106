#include <gmock/gmock.h>

#include "replay/arena.h"
#include "replay/recording.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class Recorded : public testing::Test {
 protected:
  Outcome record(const Arena& arena, Words flags) const {
    flags.insert(flags.end(), {"--record", file_});
    return arena.capture(flags);
  }
  Outcome replay(const Arena& arena = {}, Words flags = {}) const {
    flags.insert(flags.end(), {"--replay", file_});
    return arena.capture(flags);
  }

  // An arena that does something at one tick, for a reason that no recording holds.
  static Arena straying(std::uint64_t tick, std::function<void(World&)> stray) {
    return {.more = [=](World& world) {
      world.everyTick([=, &world](float) {
        if (world.tick() == tick) stray(world);
      });
    }};
  }

  ScratchFolder folder_;
  std::string file_ = (folder_ / "a run \xc3\xa9.trec").string();
};

TEST_F(Recorded, AReplayNeedsNoOtherArgument) {
  const Outcome first = record({.steer = playAndMeddle}, {"--ticks", "130", "--seed", "7", "--crates", "3",
                                                          "--tick-rate", "75", "--size", "33x22"});
  ASSERT_EQ(first.status, 0) << first.err;
  const Outcome again = replay({.more = [](World& world) {
    EXPECT_EQ(world.input().pictureSize(), Vec2(33, 22));
    EXPECT_TRUE(world.replaying() && !world.rewinding());
  }});
  EXPECT_EQ(again.status, 0);
  EXPECT_EQ(again.err, "");
  EXPECT_EQ(again.out, first.out);
  EXPECT_EQ(replay({}, {"--replay-speed", "1000"}).out, first.out);
  EXPECT_NE(Arena{}.capture({"--ticks", "130", "--seed", "7", "--crates", "3", "--tick-rate", "75"}).out, first.out);
}

TEST_F(Recorded, RecordingDoesNotChangeTheGame) {
  EXPECT_EQ(record({}, {"--ticks", "100"}).out, Arena{}.capture({"--ticks", "100"}).out);
}

TEST_F(Recorded, ThePlayersInputDuringAReplayIsNotHeard) {
  const Outcome first = record({}, {"--ticks", "20"});
  EXPECT_EQ(replay({.steer = [](const Controls& c) { c.input.send(InputEvent::press(Key::D)); }}).out, first.out);
}

TEST_F(Recorded, DivergenceIsNamedAtItsFirstTick) {
  record({}, {"--ticks", "60"});
  const auto expect = [&](const Outcome& outcome, const char* message) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(file_), HasSubstr(message)));
  };
  expect(replay(straying(37, [](World& world) { world.random().between(0.0f, 1.0f); })),
         "at tick 37, in random numbers\n");
  expect(replay(straying(23, [](World& world) { world.find<Counter>("kicks")->value = 9; })),
         "at tick 23, in properties\n");
  expect(replay(straying(60, [](World& world) { world.find("paddle")->setPosition(Vec3(9)); })),
         "at tick 60, in poses and");
  expect(replay(straying(8, [](World& world) { world.quit(); })), "at tick 8, in objects");
  expect(replay({}, {"--seed", "2"}), "at tick 1,");
}

TEST_F(Recorded, ALargeWorldsPropertiesAreCheckedInTurn) {
  const auto crowded = [](int value) {
    return Arena{.more = [value](World& world) {
      for (int i = 0; i < 600; ++i) world.spawn<Node>();
      world.spawn<Counter>()->value = value;
    }};
  };
  record(crowded(1), {"--ticks", "4"});
  EXPECT_THAT(replay(crowded(2)).err, testing::ContainsRegex("at tick 2, in properties .*every 3 ticks"));
}

TEST_F(Recorded, AnotherGamesOrADamagedFileIsRefusedBeforeAnythingRuns) {
  const auto never = [](World&) { ADD_FAILURE(); };
  record({}, {"--ticks", "20"});
  const Outcome other = replay({.title = "Chess", .more = never});
  EXPECT_EQ(other.status, 1);
  EXPECT_THAT(other.err, HasSubstr(R"(is a recording of another game, "Arena"; this is "Chess")"));

  const char* arguments[] = {"arena", "--replay", file_.c_str()};
  testing::internal::CaptureStderr();
  EXPECT_EQ(App(3, arguments, {.title = "Arena"}).run(never), 1);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr("another version of this game, which had the argument --crates"));

  std::string bytes = contentsOf(file_);
  bytes[bytes.size() - 40] ^= 1;
  for (const auto& [contents, cause] : {std::pair<std::string, const char*>{bytes, "fails its checksum"},
                                        {"", "is empty"},
                                        {"{\"objects\": []}", "is not a Tercet recording"}}) {
    const Outcome outcome = Arena{.more = never}.capture({"--replay", folder_.write("bad", contents).string()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST_F(Recorded, AFailedStartLeavesAnOlderFileAlone) {
  record({}, {"--ticks", "3"});
  const std::string older = contentsOf(file_);
  EXPECT_EQ(record({.more = [](World&) { throw std::runtime_error("no level"); }}, {}).status, 1);
  EXPECT_EQ(record({}, {"--crates", "-1"}).status, 2);
  EXPECT_THAT(replay({}, {"--record", file_}).err, HasSubstr("cannot be recorded over"));
  EXPECT_EQ(contentsOf(file_), older);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 1);

  const Outcome nowhere = Arena{}.capture({"--record", (folder_ / "no/such/folder").string()});
  EXPECT_EQ(nowhere.status, 1);
  EXPECT_THAT(nowhere.err, HasSubstr("cannot be written"));
}

TEST_F(Recorded, AFullDiskWarnsOnceAndTheGameGoesOn) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  const Outcome outcome = Arena{}.capture({"--record", "/dev/full", "--ticks", "40"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, testing::MatchesRegex("warning: /dev/full: cannot be written: [^\n]*no longer recorded\n"));
  EXPECT_EQ(outcome.out, Arena{}.capture({"--ticks", "40"}).out);
}

TEST_F(Recorded, AReplayThrowsWhereTheGameThrew) {
  const Arena arena = straying(21, [](World&) { throw std::runtime_error("out of shells"); });
  EXPECT_EQ(record(arena, {}).status, 1);
  EXPECT_THAT(replay(arena).err, HasSubstr("out of shells"));
}

TEST_F(Recorded, AReplayWritesNoFilesYetReadsBackWhatItSaved) {
  const std::string level = (folder_ / "saved.json").string(), picture = (folder_ / "shot.png").string();
  const Arena arena = straying(9, [&](World& world) { EXPECT_TRUE(loadLevel(world, level)); });
  const Outcome first = record(arena, {"--ticks", "12", "--save", level, "--screenshot", picture});
  ASSERT_TRUE(std::filesystem::remove(level) && std::filesystem::remove(picture));
  EXPECT_EQ(replay(arena).out, first.out);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(Recorded, AReplayCanBeRecordedToTrimIt) {
  record({.steer = playAndMeddle}, {"--ticks", "80"});
  const std::string shorter = (folder_ / "shorter").string();
  const Outcome trimmed = replay({}, {"--ticks", "55", "--record", shorter});
  EXPECT_EQ(detail::readRecording(shorter).value().log.end().tick, 55U);
  const Outcome again = Arena{}.capture({"--replay", shorter});
  EXPECT_EQ(again.status, 0) << again.err;
  EXPECT_EQ(again.out, trimmed.out);
}

TEST_F(Recorded, AScriptIsRecordedAndReplayed) {
  const auto run = [&](const char* flag, const char* seed) {
    std::vector<const char*> arguments{"script", "--backend", "null", flag, file_.c_str()};
    if (seed) arguments.insert(arguments.end(), {"--seed", seed, "--ticks", "30"});
    std::uint64_t hash = 0;
    EXPECT_EQ(App(static_cast<int>(arguments.size()), arguments.data()).runLockstep([&](Lockstep& game) {
      setUpArena(game.world(), 1);
      while (game.step()) game.world().find("paddle")->setScale(game.world().random().between(1.0f, 2.0f));
      hash = game.world().hash();
    }),
              0);
    return hash;
  };
  const std::uint64_t first = run("--record", "4");
  EXPECT_EQ(run("--replay", nullptr), first);
}

}  // namespace
}  // namespace tercet::test
