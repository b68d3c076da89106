#include <gmock/gmock.h>

#include "d3d11/agreement.h"
#include "programs/on_a_screen.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Words underWine(const std::string& program, const Words& arguments) {
  Words command{"TERCET_PRINT_DEVICE=1", TERCET_SOURCES "/scripts/wine.sh", "run",
                TERCET_PROGRAMS "/" + program + ".exe.so"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

TEST(CommandOnDirect3D, ItDrawsTheFoxAsOpenGlDoes) {
  const std::filesystem::path fox = gltfCorpus() / "Fox/glTF-Binary/Fox.glb";
  if (!std::filesystem::exists(fox)) GTEST_SKIP() << fox << " is absent";
  const ScratchFolder folder;
  const Outcome outcome = run(folder, underWine("tercet", {"render", fox, "-o", "fox.png", "--time", "0.5"}));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, StartsWith("Direct3D 11 on "));
  ASSERT_EQ(run(folder, {"tercet", "render", fox, "-o", "gl.png", "--time", "0.5"}).status, 0);

  const Image picture = Image::load(folder / "fox.png").value();
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.r > p.b + 60; }).pixels, picture.width * picture.height / 100);
  EXPECT_GE(agreement(picture, Image::load(folder / "gl.png").value()), 0.99);
}

TEST(CommandOnDirect3D, RelativePathsAndNamesInAnyScriptReachIt) {
  const ScratchFolder folder;
  folder.write("модели/a \"sheet\".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Outcome outcome = run(folder, underWine("tercet", {"render", "модели/a \"sheet\".obj", "-o", "絵 é.png",
                                                           "--size", "64x64", "--backend", "d3d11"}));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_GT(subjectOf(Image::load(folder / "絵 é.png").value()).pixels, 200);
}

TEST(CommandOnDirect3D, ItsErrorsAndExitStatusComeThrough) {
  const Outcome outcome = run(ScratchFolder(), underWine("tercet", {"render", "absent.glb", "-o", "out.png"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("absent.glb"));
}

TEST(CommandOnDirect3D, ALinuxProgramRefusesDirect3DAndDrawsNothing) {
  const ScratchFolder folder;
  folder.write("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Outcome outcome = run(folder, {"tercet", "render", "sheet.obj", "-o", "out.png", "--backend", "d3d11"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("built without Direct3D 11"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

class GameOnDirect3D : public OnAScreen {
 protected:
  static int litPixels(const Image& picture) {
    return Patch(picture, [](Pixel p) { return p.r + p.g + p.b > 0; }).pixels;
  }
};

TEST_F(GameOnDirect3D, ItIsDrivenByRealKeysInAWindowThatIsResized) {
  Process game(folder_.path(),
               onDisplay(underWine("tank_frenzy", {"--size", "240x160", "--frenzy", "--tanks", "50", "--low", "--mute",
                                                   "--lockstep", "--screenshot", "last.png"})));
  const auto sees = [&](const auto& condition) {
    return eventually([&] { return game.ended() || condition(screen()); });
  };
  const auto showsGrass = [](const Image& now) {
    return Patch(now, [](Pixel p) { return p.g > p.b + 30; }).pixels > 5000;
  };
  ASSERT_TRUE(sees(showsGrass));
  ASSERT_FALSE(game.ended()) << game.finish().err;

  xdotool({"search", "--name", "Tank Frenzy", "windowfocus", "--sync", "windowsize", "300", "200"});
  EXPECT_TRUE(sees([](const Image& now) { return litPixels(now) > 0.95 * 300 * 200; }));
  xdotool({"key", "Escape"});
  const auto isChosenRow = [](Pixel p) { return p.r > 240 && p.g > 160 && p.g < 200 && p.b < 80; };
  EXPECT_TRUE(sees([&](const Image& now) { return Patch(now, isChosenRow).pixels > 900; })) << "the pause menu";
  xdotool({"key", "Up", "Return"});  // round to its last item, Quit

  const Outcome outcome = game.finish();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, StartsWith("Direct3D 11 on "));
  const Image last = Image::load(folder_ / "last.png").value();
  EXPECT_EQ(std::pair(last.width, last.height), std::pair(300, 200));
  EXPECT_TRUE(showsGrass(last));
}

}  // namespace
}  // namespace tercet::test
