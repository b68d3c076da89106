#include "hud/hud_studio.h"

namespace tercet::test {
namespace {

constexpr std::size_t kLargestAtlasBytes = std::size_t{2048} * 2048 * 4;

using HudAtlas = HudTest;

TEST_F(HudAtlas, TextThatKeepsChangingSizeNeitherGrowsItNorSpoilsOtherText) {
  hud.text("Steady", {.anchor = Anchor::TopLeft}, {.size = 80, .color = kGreen});
  const Patch steady = shootPatch(kGreen);
  const Ref<HudText> pulsing = hud.text("Wave", {.anchor = Anchor::Bottom});
  for (int i = 0; i < 200; ++i) {
    pulsing->setStyle({.size = 60 + static_cast<float>(i)});
    engine.tick();
    ASSERT_LT(engine.draw().bytesSent, 300000);
  }
  EXPECT_EQ(shootPatch(kGreen), steady);
}

TEST_F(HudAtlas, MoreThanItHoldsIsDrawnCoarserAndSharpAgainOnceThereIsRoom) {
  hud.text("I", {}, {.size = 2000, .shadowColor = kClear});
  const std::vector<Pixel> sharp = shoot().pixels;
  const int width = patchOf(kWhite).width();

  const Ref<HudPanel> crowd = hud.group({.offset = {0, 5000}});
  hud.text("ABCDEFGHJKLMNOPQRSTUVWXYZ", {.parent = crowd}, {.size = 2000, .outline = 100});
  EXPECT_NEAR(shootPatch(kWhite).width(), width, 2);
  EXPECT_TRUE(picture.pixels != sharp);
  EXPECT_LT(stats.bytesSent, kLargestAtlasBytes + 100000);
  crowd->destroy();
  EXPECT_TRUE(shoot().pixels == sharp);
}

TEST_F(HudAtlas, OnlyTheStartOfAHugeTextIsDrawn) {
  hud.text(std::string(1000000, 'x'), {}, {.shadowColor = kClear});
  shoot();
  EXPECT_EQ(stats.triangles, 2 * 16384);
}

}  // namespace
}  // namespace tercet::test
