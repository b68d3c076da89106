#include <gmock/gmock.h>

#include <algorithm>

#include "programs/on_a_screen.h"

namespace tercet::test {
namespace {

Patch squareIn(const Image& picture) {
  return {picture, [](Pixel p) { return p == Pixel{255, 255, 255}; }};
}
Patch diamondIn(const Image& picture) {
  return {picture, [](Pixel p) { return p.r == 255 && p.b == 0; }};
}

class InAWindow : public OnAScreen {
 protected:
  bool sees(bool shapes) const {
    return eventually([&] {
      const Image now = screen();
      return (squareIn(now).pixels > 0) == shapes && (diamondIn(now).pixels > 0) == shapes;
    });
  }

  // Runs the extrapolation example, at 30 pixels to the metre, until Escape. Returns its last frame.
  Image play(const std::function<void()>& actions) const {
    EXPECT_TRUE(sees(false));
    Process game(folder_.path(), onDisplay({"extrapolation", "--size", "320x240", "--screenshot", "last.png"}));
    EXPECT_TRUE(eventually([&] { return game.ended() || diamondIn(screen()).pixels > 0; }));
    xdotool({"search", "--name", "Extrapolation", "windowfocus", "--sync"});
    actions();
    xdotool({"key", "Escape"});
    const Outcome outcome = game.finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return Image::load(folder_ / "last.png").value();
  }

  Image afterTapping(const char* key) const {
    return play([&] { xdotool({"key", "--delay", "0", key}); });
  }
};

// A tap lasts one tick at least, which is 4 pixels. The square's place is its top left corner, which nothing hides.
constexpr double kDiamondX = 182.5, kDiamondY = 120;
constexpr int kSquareLeft = 108, kSquareTop = 90;

std::pair<int, int> cornerOfSquare(const Image& picture) {
  const auto index = static_cast<int>(std::ranges::find(picture.pixels, Pixel{255, 255, 255}) - picture.pixels.begin());
  return {index % picture.width, index / picture.width};
}

TEST_F(InAWindow, TheScreenShowsTheFrameUprightAndEscapeQuits) {
  Image shown;
  const Image last = play([&] {
    xdotool({"key", "--delay", "0", "Up"});
    EXPECT_TRUE(eventually([&] { return cornerOfSquare(shown = screen()).second < 30 + kSquareTop; }));
  });
  EXPECT_NEAR(diamondIn(last).x, kDiamondX, 0.6);
  EXPECT_NEAR(diamondIn(last).y, kDiamondY, 0.6);
  EXPECT_EQ(shown.at(40 + 182, 30 + 120), last.at(182, 120));
}

TEST_F(InAWindow, ArrowsMoveTheSquareAlone) {
  for (const auto& [key, x, y] :
       {std::tuple{"Left", -1, 0}, std::tuple{"Right", 1, 0}, std::tuple{"Up", 0, -1}, std::tuple{"Down", 0, 1}}) {
    const Image last = afterTapping(key);
    const auto [left, top] = cornerOfSquare(last);
    EXPECT_EQ(std::clamp((left - kSquareLeft) / 2, -1, 1), x) << key;
    EXPECT_EQ(std::clamp((top - kSquareTop) / 2, -1, 1), y) << key;
    EXPECT_NEAR(diamondIn(last).x, kDiamondX, 0.6) << key;
  }
}

TEST_F(InAWindow, TheSquareIsADiamondWhileZIsHeld) {
  const auto isDiamond = [](const Image& picture, int margin) { return cornerOfSquare(picture).first > margin + 130; };
  const Image last = play([&] {
    xdotool({"keydown", "z"});
    EXPECT_TRUE(eventually([&] { return isDiamond(screen(), 40); }));
    xdotool({"keyup", "z"});
    EXPECT_TRUE(eventually([&] { return !isDiamond(screen(), 40); }));
    xdotool({"keydown", "z"});
  });
  EXPECT_TRUE(isDiamond(last, 0));
}

TEST_F(InAWindow, AAndDSlideTheCameraAndJAndLTurnIt) {
  for (const auto& [key, way, turns] :
       {std::tuple{"a", 1, false}, std::tuple{"d", -1, false}, std::tuple{"j", 1, true}, std::tuple{"l", -1, true}}) {
    const Image last = afterTapping(key);
    const double near = (diamondIn(last).x - kDiamondX) * way, far = (cornerOfSquare(last).first - kSquareLeft) * way;
    EXPECT_GT(near, 3) << key;
    EXPECT_GT(far, 2.5) << key;
    if (!turns) EXPECT_NEAR(far, near, 1.5) << key;
    if (turns) EXPECT_GT(near, 9) << key;
  }
}

// An orthographic camera shows its depth only by passing things.
TEST_F(InAWindow, WFliesPastTheShapesAndSBacksOutAgain) {
  play([&] {
    xdotool({"keydown", "w"});
    EXPECT_TRUE(sees(false));
    xdotool({"keyup", "w", "keydown", "s"});
    EXPECT_TRUE(sees(true));
  });
}

TEST_F(InAWindow, ThePictureFollowsTheWindowsSize) {
  const Image last = play([&] {
    xdotool({"search", "--name", "Extrapolation", "windowsize", "360", "120"});
    EXPECT_TRUE(eventually([&] { return std::abs(diamondIn(screen()).pixels - 3.125 * 15 * 15) < 40; }));
  });
  EXPECT_EQ(last.width, 360);
  EXPECT_EQ(last.height, 120);
  EXPECT_NEAR(diamondIn(last).x, 180 + 0.75 * 15, 0.6);
}

TEST_F(InAWindow, ADriverThatIsTooOldIsSaidToBe) {
  const Outcome outcome = run(folder_, onDisplay({"MESA_GL_VERSION_OVERRIDE=3.3", "hello", "--ticks", "1"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("Tercet needs OpenGL 4.5"));
}

TEST_F(InAWindow, TheBenchmarkDrawsAboutWhatItsCheckCounts) {
  for (const char* workload : {"static", "swarm", "mixed", "hierarchy", "churn"}) {
    const Outcome outcome =
        run(folder_, onDisplay({"bench_tercet", "--workload", workload, "--objects", "4000", "--frames", "2"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto field = [&](const std::string& name) {
      return std::stod(outcome.out.substr(outcome.out.find('"' + name + "\":") + name.size() + 3));
    };
    EXPECT_GT(field("check"), 50) << workload;
    EXPECT_NEAR(field("visible"), field("check"), 0.15 * field("check")) << workload;
  }
}

TEST_F(InAWindow, ViewShowsAModelAgainWhenItIsSaved) {
  const auto shows = [&](bool (*is)(Pixel)) { return eventually([&] { return Patch(screen(), is).pixels > 1000; }); };
  folder_.write("paint.mtl", "newmtl paint\nKd 1 0 0\n");
  folder_.write("sheet.obj", "mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  Process viewer(folder_.path(), onDisplay({"tercet", "view", "sheet.obj", "--size", "320x240"}));
  EXPECT_TRUE(shows([](Pixel p) { return p.r > p.g + 100; }));
  folder_.write("paint.mtl", "newmtl paint\nKd 0.0 1.0 0.0\n");
  EXPECT_TRUE(shows([](Pixel p) { return p.g > p.r + 100; }));
  xdotool({"search", "--name", "tercet view", "windowfocus", "--sync"});
  xdotool({"key", "Escape"});
  EXPECT_EQ(viewer.finish().status, 0);
}

}  // namespace
}  // namespace tercet::test
