#include "levels/saves/save_file.h"
#include "saving/skirmish.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using SaveFiles = Saving;

TEST_F(SaveFiles, Version1StillLoads) {
  Engine game = makeSavingEngine({.title = "Skirmish: 1/2", .backend = Backend::Null});
  World& loaded = game.world();
  setUpSkirmish(loaded);
  loaded.everyTick([](float) {});
  file = TERCET_SOURCES "/tests/saving/version1.save";
  load(loaded);
  EXPECT_EQ(loaded.tick(), 100u);
  EXPECT_EQ(loaded.findAll<Gunner>().size(), 4u);
  EXPECT_FALSE(loaded.find("hero"));
  EXPECT_TRUE(loaded.find<Prop>("sleeper")->bodyAsleep());
  EXPECT_FALSE(loaded.waitingDeliveries().empty());
  game.tick(30);
  EXPECT_NEAR(glm::distance(loaded.find("bob")->position(), Vec3(12, 4, 0)), 2, 0.05);
}

TEST_F(SaveFiles, DamageAtAnyByteAndAnyCutAreRefusedAndChangeNothing) {
  world.spawn<Gunner>();
  saveGame(world, file);
  const std::string bytes = contentsOf(file);
  const std::uint64_t before = other.hash();
  for (std::size_t at = 0; at < bytes.size(); at += at < 64 ? 1 : 7) {
    std::string damaged = bytes;
    damaged[at] ^= 4;
    for (const std::string& bad : {damaged, bytes.substr(0, at)}) {
      folder.write("game.save", bad);
      const Result<void> loaded = loadGame(other, file);
      ASSERT_FALSE(loaded) << at;
      ASSERT_THAT(loaded.error().message(), testing::ContainsRegex("game.save: .*(damaged|empty)"));
    }
  }
  EXPECT_EQ(other.hash(), before);
}

// No damage does this, since the checksum is right. It may be refused or loaded, but must not stop the program.
TEST_F(SaveFiles, NonsenseUnderAGoodChecksumIsSurvived) {
  const std::string bytes = contentsOf(TERCET_SOURCES "/tests/saving/version1.save");
  detail::SaveFile opened = detail::SaveFile::open(bytes, "Skirmish: 1/2", 60).value();
  opened.header.game = "Tercet";
  const std::string inside = opened.unpackWorld().value();
  Random random(5);
  int refused = 0;
  constexpr int kTries = 40;
  for (int i = 0; i < kTries; ++i) {
    std::string changed = inside;
    changed[random.below(static_cast<std::uint32_t>(changed.size()))] = static_cast<char>(random.below(256));
    folder.write("game.save", detail::SaveFile::pack(opened.header, changed).value());
    refused += loadGame(other, file) ? 0 : 1;
    otherEngine.tick();
  }
  takeWarnings();
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, kTries);
}

TEST_F(SaveFiles, AnotherGamesAnotherRatesAndMissingOnesAreNamed) {
  EXPECT_THAT(loadGame(world, file).error().message(), HasSubstr("game.save"));
  saveGame(world, file);
  Engine stranger = makeSavingEngine({.title = "Chess", .backend = Backend::Null});
  EXPECT_THAT(loadGame(stranger.world(), file).error().cause, HasSubstr(R"(another game, "Tercet"; this is "Chess")"));
  EXPECT_FALSE(describeSavedGame(stranger.world(), file));
  Engine quick = makeSavingEngine({.tickRate = 120, .backend = Backend::Null});
  EXPECT_THAT(loadGame(quick.world(), file).error().cause, HasSubstr("60 ticks a second; this game runs at 120"));
  EXPECT_THAT(loadGame(world, TERCET_SOURCES "/tests/replay/version1.trec").error().cause, HasSubstr("is a recording"));
}

TEST_F(SaveFiles, AMenuCanDescribeOne) {
  engine.tick(90);
  file = (folder / "slot één.save").string();
  saveGame(world, file, {.description = "Wave {3} – 100%"});
  const SavedGameInfo info = describeSavedGame(other, file).value();
  EXPECT_EQ(info.description, "Wave {3} – 100%");
  EXPECT_EQ(info.time, 1.5);
  EXPECT_GT(info.savedAt, 1'700'000'000);
}

TEST_F(SaveFiles, AFailureIsReportedAndLeavesTheOldFile) {
  std::string error;
  const SaveOptions options{
      .done = [&](const Result<void>& written) { error = written ? "" : written.error().message(); }};
  saveGame(world, (folder / "nowhere/game.save").string(), options);
  EXPECT_THAT(error, HasSubstr("cannot be written"));
  saveGame(world, file, options);
  EXPECT_EQ(error, "");
  const std::string good = contentsOf(file);
  world.spawn()->setColor({std::numeric_limits<float>::infinity(), 0, 0});
  saveGame(world, file);
  EXPECT_THAT(takeWarnings(), HasSubstr("cannot be saved"));
  EXPECT_EQ(contentsOf(file), good);
}

TEST_F(SaveFiles, UserFilesAreWrittenReadAndRemoved) {
  ASSERT_TRUE(writeUserFile(world, file, std::string_view("a\0b", 3)));
  EXPECT_EQ(readUserFile(world, (folder / "GAME.save").string()).value(), std::string_view("a\0b", 3));
  EXPECT_TRUE(removeUserFile(world, file));
  EXPECT_FALSE(readUserFile(world, file));
  EXPECT_FALSE(removeUserFile(world, folder.path().string()));
}

}  // namespace
}  // namespace tercet::test
