#include "hud/hud_studio.h"

namespace tercet::test {
namespace {

using HudShapes = HudTest;

// Red at the left and green at the right.
ImagePtr halves(World& world, int width = 40, int height = 20) {
  Image image{width, height};
  for (int i = 0; i < width * height; ++i)
    image.pixels.push_back(i % width < width / 2 ? Pixel{255, 0, 0} : Pixel{0, 255, 0});
  return world.materials().createImage(std::move(image));
}

TEST_F(HudShapes, ColoursAreThoseOfAPaintProgramAndBlendAsThere) {
  hud.panel({}, {.color = Color::srgb(0x3080c0)});
  EXPECT_EQ(shoot().at(0, 0), (Pixel{0x30, 0x80, 0xc0}));
  hud.panel({}, {.color = {0, 0, 0, 0.5f}});
  EXPECT_NEAR(shoot().at(319, 179).b, 0x60, 1);
}

TEST_F(HudShapes, APanelHasABorderAndRoundCorners) {
  const Ref<HudPanel> panel = hud.panel({.size = {400, 400}}, {.color = kRed, .border = 8, .borderColor = kBlue});
  EXPECT_EQ(shootPatch(kRed), solid(112, 42, 96, 96));
  EXPECT_EQ(patchOf(kBlue).count, 100 * 100 - 96 * 96);
  panel->setStyle({.color = kRed, .radius = 1000});
  EXPECT_NEAR(shootPatch(kRed).count, kPi * 50 * 50, 30);
}

TEST_F(HudShapes, ABarFillsInEachDirection) {
  const Ref<HudBar> bar = hud.bar(0.25f, {.anchor = Anchor::TopLeft, .size = {416, 176}});
  const auto filling = [&](BarFill fill) {
    bar->setStyle({.color = kGreen, .background = kBlue, .radius = 0, .padding = 8, .fill = fill});
    return shootPatch(kGreen);
  };
  EXPECT_EQ(filling(BarFill::Rightwards), solid(2, 2, 25, 40));
  EXPECT_EQ(filling(BarFill::Leftwards), solid(77, 2, 25, 40));
  EXPECT_EQ(filling(BarFill::Downwards), solid(2, 2, 100, 10));
  EXPECT_EQ(filling(BarFill::Upwards), solid(2, 32, 100, 10));
}

TEST_F(HudShapes, ABarIsEmptyOnlyAtNothingAndNeverOverflows) {
  const Ref<HudBar> bar = hud.bar(7, {.size = {400, 40}}, {.color = kGreen, .radius = 0, .padding = 0});
  EXPECT_EQ(shootPatch(kGreen).width(), 100);
  bar->setValue(0.001f);
  EXPECT_EQ(shootPatch(kGreen).width(), 1);
  bar->setValue(-2);
  EXPECT_EQ(shootPatch(kGreen).count, 0);
}

TEST_F(HudShapes, AnImageKeepsItsShapeAndCanBeCroppedTurnedAndTinted) {
  const Ref<HudImage> image = hud.image(halves(world), {.size = {160, 0}});
  EXPECT_EQ(shootPatch(kRed), solid(140, 80, 20, 20));
  EXPECT_EQ(patchOf(kGreen), solid(160, 80, 20, 20));
  image->setAngle(kPi / 2);
  EXPECT_EQ(shootPatch(kRed), solid(150, 70, 20, 20));
  image->setStyle({.color = kRed});
  EXPECT_EQ(shootPatch(kGreen).count, 0);
  image->setStyle({.cropFrom = {0.5f, 0}});
  EXPECT_EQ(shootPatch(kGreen), solid(140, 70, 40, 40));
}

TEST_F(HudShapes, AnImageKeepsItsOwnColoursAndFollowsAnUpdate) {
  const ImagePtr first = world.materials().createImage({1, 1, {{200, 100, 10}}});
  hud.image(first, {.size = {80, 0}});
  const Pixel shown = shoot().at(160, 90);
  EXPECT_NEAR(shown.r, 200, 1);
  EXPECT_NEAR(shown.g, 100, 1);
  EXPECT_NEAR(shown.b, 10, 1);
  world.materials().updateImage(first, {1, 2, {{0, 0, 255}, {0, 0, 255}}});
  EXPECT_EQ(shootPatch(kBlue), solid(150, 70, 20, 40));
}

TEST_F(HudShapes, AnImageShowsWhatACameraDraws) {
  const Ref<Camera> map = world.spawn<Camera>();
  map->setBackground(kBlue);
  world.addCamera(map);
  hud.image(map->drawToImage(64, 64), {.anchor = Anchor::TopRight, .size = {200, 200}});
  EXPECT_EQ(shootPatch(kBlue), solid(270, 0, 50, 50));
}

TEST_F(HudShapes, TheyLookTheSameWithAntialiasingAndWithNoGamma) {
  hud.text("Ammo", {}, {.size = 90, .color = Color::srgb(0xc08040)});
  hud.image(world.materials().createImage({1, 1, {{200, 100, 10}}}), {.anchor = Anchor::Top, .size = {80, 0}});
  const std::vector<Pixel> usual = shoot().pixels;
  world.graphics().gamma = false;
  EXPECT_TRUE(shoot().pixels == usual);
  world.graphics().antialiasing = Antialiasing::On;
  EXPECT_TRUE(shoot().pixels == usual);
}

TEST_F(HudShapes, OnlyAChangeOfImageCostsADraw) {
  const ImagePtr icon = halves(world);
  for (int i = 0; i < 5; ++i) {
    hud.text("Ammo");
    hud.image(icon);
    hud.bar(0.5f);
  }
  shoot();
  EXPECT_EQ(stats.draws, 1);
  hud.image(halves(world));
  shoot();
  EXPECT_EQ(stats.draws, 2);
}

}  // namespace
}  // namespace tercet::test
