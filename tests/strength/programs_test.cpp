#include <gmock/gmock.h>

#include "programs/on_a_screen.h"
#include "strength/full_disk.h"
#include "strength/small_assets.h"

namespace tercet::test {
namespace {

class CommandOnAFullDisk : public testing::Test {
 protected:
  CommandOnAFullDisk() { folder.write("assets/model.tmesh", tmeshOf(400)); }

  void expectNoChangeFrom(const Words& command, const std::string& named) const {
    const FolderContents before = filesIn(folder);
    const Outcome outcome = onAFullDisk([&] { return run(folder, command); });
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(testing::StartsWith("error: "), testing::HasSubstr(named)));
    EXPECT_TRUE(filesIn(folder) == before);
  }

  ScratchFolder folder;
};

TEST_F(CommandOnAFullDisk, ConvertKeepsTheOldModel) {
  folder.write("out.tmesh", "old");
  expectNoChangeFrom({"tercet", "convert", "assets/model.tmesh", "out.tmesh"}, "out.tmesh");
}

TEST_F(CommandOnAFullDisk, ConvertKeepsTheOldMaterialsWithTheOldObj) {
  folder.write("out.obj", "old");
  folder.write("out.mtl", "old");
  expectNoChangeFrom({"tercet", "convert", "assets/model.tmesh", "out.obj"}, "out.obj");
}

TEST_F(CommandOnAFullDisk, SchemaKeepsTheOldFile) {
  folder.write("schema.json", "old");
  expectNoChangeFrom({"tercet", "schema", "-o", "schema.json"}, "schema.json");
}

TEST_F(CommandOnAFullDisk, PackKeepsTheOldFolderAndNamesTheCause) {
  std::filesystem::copy_file("/usr/bin/env", folder / "game");
  const Words pack{"tercet", "pack", "game", "out", "--system-libraries"};
  ASSERT_EQ(run(folder, pack).status, 0);
  expectNoChangeFrom(pack, "out/assets/model.tmesh: File too large");
}

TEST_F(CommandOnAFullDisk, NewLeavesNoHalfOfAGame) { expectNoChangeFrom({"tercet", "new", "game"}, "game"); }

using SmallWindow = OnAScreen;

// With no window manager, a window is minimised by unmapping it. The recording shows that ticks go on.
TEST_F(SmallWindow, TheGameGoesOnWhileItIsMinimisedOrOnePixelAndIsThenDrawnAgain) {
  Process game(folder_.path(), onDisplay({"extrapolation", "--size", "320x240", "--record", "run"}));
  const auto comesToBeShown = [&](bool shown) {
    const auto white = [](Pixel pixel) { return pixel == Pixel{255, 255, 255}; };
    return eventually([&] { return game.ended() || (Patch(screen(), white).pixels > 100) == shown; });
  };
  const auto goesOn = [&] {
    const std::size_t size = contentsOf(folder_ / "run").size();
    return eventually([&] { return contentsOf(folder_ / "run").size() > size + 40; });
  };
  const auto window = [&](Words words) {
    words.insert(words.begin(), {"search", "--name", "Extrapolation"});
    xdotool(words);
  };
  ASSERT_TRUE(comesToBeShown(true));
  window({"windowunmap"});
  EXPECT_TRUE(comesToBeShown(false));
  EXPECT_TRUE(goesOn());
  window({"windowmap"});
  EXPECT_TRUE(comesToBeShown(true));
  window({"windowsize", "%1", "1", "1"});
  EXPECT_TRUE(comesToBeShown(false));
  EXPECT_TRUE(goesOn());
  window({"windowsize", "%1", "320", "240"});
  EXPECT_TRUE(comesToBeShown(true));

  window({"windowfocus", "--sync"});
  xdotool({"key", "Escape"});
  const Outcome outcome = game.finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace tercet::test
