#include <gtest/gtest.h>

#include "programs/process.h"

namespace tercet::test {
namespace {

Image pictureFrom(const std::string& example) {
  const ScratchFolder folder;
  const Outcome outcome =
      run(folder, {example, "--headless", "--ticks", "2", "--size", "160x120", "--screenshot", "out.png"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  return Image::load(folder / "out.png").value();
}

TEST(LightExample, LightsShowsEachKind) {
  const Image picture = pictureFrom("lights");
  const Patch lantern(picture, [](Pixel p) { return p.r > p.g + 25 && p.g > p.b; });
  const Patch searchlight(picture, [](Pixel p) { return p.r > 130 && p.b >= p.r; });
  EXPECT_GT(lantern.pixels, 150);
  EXPECT_LT(lantern.x, 70);
  EXPECT_GT(searchlight.pixels, 200);
  EXPECT_GT(searchlight.x, 80);
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.g > p.r + 30 && p.g > p.b + 15; }).pixels, 50) << "fireflies";
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.b > p.r + 12 && p.r > 30 && p.r < 80; }).pixels, 4000) << "moonlight";
}

TEST(LightExample, CustomLightShowsTwoTubes) {
  const Image picture = pictureFrom("custom_light");
  const Patch red(picture, [](Pixel p) { return p.r > 120 && p.r > p.b + 40; });
  const Patch blue(picture, [](Pixel p) { return p.b > 120 && p.b > p.r + 40; });
  EXPECT_GT(red.pixels, 500);
  EXPECT_GT(blue.pixels, 500);
  EXPECT_GT(blue.x, red.x + 40);
}

}  // namespace
}  // namespace tercet::test
