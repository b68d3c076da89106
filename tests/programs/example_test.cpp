#include <gmock/gmock.h>

#include <algorithm>

#include "programs/process.h"

namespace tercet::test {
namespace {

// The last frame of a short run in a folder that holds nothing.
Image lastFrame(Words command) {
  const ScratchFolder folder;
  command.insert(command.end(), {"--headless", "--ticks", "3", "--size", "160x120", "--screenshot", "out.png"});
  const Outcome outcome = run(folder, command);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  return Image::load(folder / "out.png").value();
}

bool isOrange(Pixel p) { return p.r > p.g + 30 && p.g > p.b + 20; }

TEST(Example, HelloDrawsAnOrangeBoxAndItsMoonInAtMost25Lines) {
  const Image picture = lastFrame({"hello"});
  const Patch box(picture, isOrange), moon(picture, [](Pixel p) { return p.r > 100 && p.r == p.b; });
  EXPECT_GT(box.pixels, 400);
  EXPECT_NEAR(box.x, 80, 3);
  EXPECT_GT(moon.pixels, 30);
  EXPECT_GT(moon.x, 100);
  EXPECT_LE(std::ranges::count(contentsOf(TERCET_SOURCES "/examples/hello/main.cpp"), '\n'), 25);
}

TEST(Example, ExtrapolationDrawsTheDiamondOverTheSquare) {
  const Image picture = lastFrame({"extrapolation"});
  EXPECT_EQ(picture.at(68, 60), (Pixel{255, 255, 255}));
  EXPECT_TRUE(isOrange(picture.at(80, 60)));
  EXPECT_NEAR(Patch(picture, isOrange).pixels, 3.125 * 15 * 15, 40);
}

TEST(Example, AnimationDrawsAFigureWithAStaffOnGrass) {
  const Image picture = lastFrame({"animation"});
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.g > p.r && p.g > p.b + 20; }).pixels, 3000) << "grass";
  EXPECT_GT(Patch(picture, isOrange).pixels, 10) << "staff";
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.b > p.r + 40; }).pixels, 100) << "clothes";
}

TEST(Example, HudDrawsATitleAndAMenu) {
  const Image picture = lastFrame({"hud"});
  EXPECT_NEAR(Patch(picture, isOrange).pixels, 470, 40) << "the selected row";
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.r > 240 && p.b > 240; }).pixels, 150) << "letters";
}

TEST(Example, MillionDrawsItsField) { EXPECT_GT(subjectOf(lastFrame({"million", "--objects", "10000"})).pixels, 1000); }

TEST(Example, TheHashIsRepeatableAndFollowsTheSeed) {
  const auto hash = [](const char* seed, const char* threads) {
    return run({}, {"XDG_DATA_HOME=.", "tank_frenzy", "--autoplay", "--frenzy", "--tanks", "500", "--backend", "null",
                    "--ticks", "200", "--print-hash", "--seed", seed, "--threads", threads})
        .out;
  };
  const std::string first = hash("7", "1");
  EXPECT_THAT(first, testing::MatchesRegex("[0-9a-f]{16}\n"));
  EXPECT_EQ(hash("7", "1"), first);
  EXPECT_EQ(hash("7", "2"), first);
  EXPECT_NE(hash("8", "1"), first);
}

}  // namespace
}  // namespace tercet::test
