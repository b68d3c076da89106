#include "strength/full_disk.h"

#include <fmt/core.h>

#include "effects/fx/stage_cache.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class FullDisk : public WorldFixture {
 protected:
  FullDisk() {
    for (int i = 0; i < 200; ++i) object()->setPosition(world.random().between(Vec3(-9), Vec3(9)));
  }

  void expectRefusal(const std::function<Result<void>()>& write) {
    const Result<void> written = onAFullDisk(write);
    ASSERT_FALSE(written);
    EXPECT_THAT(written.error().message(), HasSubstr(file + ": cannot be written"));
    EXPECT_EQ(filesIn(folder), untouched);
    EXPECT_TRUE(write());
    EXPECT_GT(contentsOf(file).size(), kRoomOnAFullDisk);
  }

  // The status of a game, and what it said.
  static std::pair<int, std::string> play(std::vector<const char*> flags, const std::function<void(World&)>& setUp) {
    flags.insert(flags.begin(), {"game", "--backend", "null", "--lockstep"});
    testing::internal::CaptureStderr();
    const int status = App(static_cast<int>(flags.size()), flags.data()).run(setUp);
    return {status, testing::internal::GetCapturedStderr()};
  }

  ScratchFolder folder;
  const std::string file = folder.write("file.json", "old").string();
  const FolderContents untouched = filesIn(folder);
};

TEST_F(FullDisk, KeepsTheOldLevel) {
  expectRefusal([this] { return saveLevel(world, file); });
}

TEST_F(FullDisk, KeepsTheOldSavedGame) {
  expectRefusal([this] {
    Result<void> result;
    saveGame(world, file, {.done = [&](const Result<void>& written) { result = written; }});
    return result;
  });
}

TEST_F(FullDisk, KeepsTheOldUserFile) {
  expectRefusal([this] { return writeUserFile(world, file, std::string(kRoomOnAFullDisk + 1, 'x')); });
}

TEST_F(FullDisk, KeepsTheOldBindings) {
  for (int i = 0; i < 100; ++i) {
    const std::string action = fmt::format("action_number_{}", i);
    world.actions().addButton(action, {Key::A});
    world.actions().player().bind(action, {Key::B});
  }
  expectRefusal([this] { return world.actions().save(file); });
}

TEST_F(FullDisk, KeepsTheOldScreenshot) {
  const auto [status, said] = onAFullDisk([&] {
    return play({"--ticks", "1", "--screenshot", file.c_str()}, [](World&) {});
  });
  EXPECT_EQ(status, 1);
  EXPECT_THAT(said, HasSubstr(file + ": cannot be written"));
  EXPECT_EQ(filesIn(folder), untouched);
}

TEST_F(FullDisk, EndsARecordingWhichReplaysAsFarAsItGot) {
  std::uint64_t ticks = 0;
  const auto setUp = [&](World& played) { played.everyTick([&](float) { ticks = played.tick(); }); };
  const auto [status, said] = onAFullDisk([&] { return play({"--ticks", "3000", "--record", file.c_str()}, setUp); });
  EXPECT_EQ(status, 0);
  EXPECT_EQ(ticks, 3000U);
  EXPECT_THAT(said, testing::MatchesRegex("warning: [^\n]*cannot be written[^\n]*no longer recorded\n"));

  const auto [replayStatus, replaySaid] = play({"--replay", file.c_str()}, setUp);
  EXPECT_EQ(replayStatus, 0);
  EXPECT_THAT(replaySaid, HasSubstr(fmt::format("was cut short, so it plays up to tick {}\n", ticks)));
  EXPECT_GT(ticks, 15U);
}

TEST_F(FullDisk, KeepsTheOldRecordingIfTheNewCannotBegin) {
  const std::string large = folder.write("large", "").string();
  saveGame(world, large);
  const FolderContents before = filesIn(folder);
  const auto [status, said] = onAFullDisk([&] {
    return play({"--ticks", "30", "--record", file.c_str()},
                [&](World& played) { readUserFile(played, large).value(); });
  });
  EXPECT_EQ(status, 0);
  EXPECT_THAT(said, HasSubstr("no longer recorded"));
  EXPECT_EQ(filesIn(folder), before);
}

TEST_F(FullDisk, CostsTheShaderCacheOnlyTheNewEntry) {
  const detail::fx::StageCache cache(folder.path());
  const detail::fx::Words few{1, 2, 3}, many(kRoomOnAFullDisk, 7);
  cache.keep("old", few);
  const FolderContents before = filesIn(folder);
  onAFullDisk([&] { cache.keep("new", many); });
  EXPECT_EQ(filesIn(folder), before);
  EXPECT_EQ(cache.find("old"), few);
  EXPECT_EQ(cache.find("new"), std::nullopt);
}

}  // namespace
}  // namespace tercet::test
