#include <gmock/gmock.h>

#include "replay/arena.h"
#include "replay/recording.h"
#include "support/eventually.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

TEST(Replay, TenThousandTicksWithPhysicsIoAndEditsEndInTheSameHashHeadlessAndInAWindow) {
  const ScratchFolder folder;
  const std::string file = (folder / "long.trec").string();
  int kicks = 0;
  const auto steer = [&](const Controls& controls) {
    playAndMeddle(controls);
    kicks = controls.world.find<Counter>("kicks")->value;
  };
  const Outcome first = Arena{.steer = steer}.capture({"--ticks", "10000", "--record", file});
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_GT(kicks, 100);
  EXPECT_LT(std::filesystem::file_size(file), 200'000U);

  Process server(folder.path(),
                 {"Xvfb", "-displayfd", "1", "-screen", "0", "200x150x24", "-nolisten", "tcp", "-noreset"});
  eventually([&] { return server.ended() || server.out().ends_with('\n'); });
  ASSERT_FALSE(server.ended()) << "this test needs xvfb: " << server.finish().err;
  const std::string display = "DISPLAY=:" + std::to_string(std::stoi(server.out()));

  // The GLX driver leaks a few blocks as a window closes.
  const Words replay{TERCET_REPLAY_TEST, "--arena", "--replay", file, "--replay-speed", "1000", "--print-hash"};
  Words headless = replay, windowed = replay;
  headless.insert(headless.end(), {"--headless", "--screenshot", "headless.png"});
  windowed.insert(windowed.begin(), {display, "ASAN_OPTIONS=detect_leaks=0"});
  for (const Words& command : {headless, windowed}) {
    Process game(folder.path(), command);
    for (int minutes = 0; minutes < 5; ++minutes) eventually([&] { return game.ended(); });
    const Outcome again = game.finish();
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(again.out, first.out);
  }
  EXPECT_GT(subjectOf(Image::load(folder / "headless.png").value()).pixels, 100);
}

TEST(Replay, AGameThatIsKilledPlaysUpToItsLastSecond) {
  const ScratchFolder folder;
  EXPECT_EQ(
      run(folder, {TERCET_REPLAY_TEST, "--arena", "--backend", "null", "--record", "r", "--die-at", "200"}).status,
      128 + 9);
  const std::uint64_t reached = detail::readRecording(folder / "r").value().log.end().tick;
  EXPECT_THAT(reached, testing::AllOf(testing::Ge(185U), testing::Lt(200U)));

  const Outcome again =
      run(folder, {TERCET_REPLAY_TEST, "--arena", "--backend", "null", "--replay", "r", "--print-hash"});
  EXPECT_EQ(again.status, 0);
  EXPECT_THAT(again.err, HasSubstr("was cut short, so it plays up to tick " + std::to_string(reached)));
  EXPECT_EQ(again.out, Arena{}.capture({"--ticks", std::to_string(reached)}).out);
}

TEST(Replay, TheCommandsNeedNoFileNameEvenFromAnotherFolder) {
  const ScratchFolder folder, elsewhere;
  folder.write("levels/my level.json", R"({"version": 1, "objects": [{"class": "timer"}, {"class": "player_start"}]})");
  for (const char* command : {"run", "view"}) {
    const Outcome first = run(folder, {"tercet", command, "levels/my level.json", "--backend", "null", "--ticks", "70",
                                       "--record", (elsewhere / command).string(), "--print-hash"});
    ASSERT_EQ(first.status, 0) << first.err;
    const Outcome again = run(elsewhere, {"tercet", command, "--replay", command, "--backend", "null", "--print-hash",
                                          "--screenshot", "here.png"});
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(again.out, first.out);
    EXPECT_TRUE(std::filesystem::remove(elsewhere / "here.png"));
  }
  EXPECT_THAT(run(elsewhere, {"tercet", "view", "--replay", "run"}).err, HasSubstr(R"(another game, "tercet run")"));
}

}  // namespace
}  // namespace tercet::test
