#include "hud/hud_studio.h"

namespace tercet::test {
namespace {

class HudInWorld : public HudTest {
 protected:
  Ref<WorldObject> tank = world.spawn("tank");
  Ref<HudPanel> marker = hud.panel({.size = {40, 40}, .over = tank}, {.color = kRed});
};

TEST_F(HudInWorld, FollowsItsObjectBetweenTicksAndStaysAboveIt) {
  marker->setLift(3);
  tank->setRotation(axisAngle(kForward, 2));
  EXPECT_EQ(shootPatch(kRed), solid(155, 55, 10, 10));
  EXPECT_TRUE(marker->contains({156, 56}));
  tank->setVelocity({120, 0, 0});  // 20 pixels in a tick
  EXPECT_EQ(shootPatch(kRed).left, 175);
  EXPECT_EQ(shootPatch(kRed, 0.5f).left, 205);
}

TEST_F(HudInWorld, CarriesItsChildren) {
  hud.panel({.anchor = Anchor::Right, .offset = {80, 0}, .size = {40, 40}, .parent = marker}, {.color = kGreen});
  tank->teleport({-17.5f, 0, 0});
  EXPECT_EQ(shootPatch(kGreen), solid(0, 85, 10, 10));
  EXPECT_EQ(patchOf(kRed).count, 0);
}

TEST_F(HudInWorld, KeepsItsSizeAndIsHiddenBehindTheCameraAndFarAway) {
  world.camera()->setPerspective(1);
  marker->setMaxDistance(100);
  const auto redAt = [&](float distance) {
    tank->teleport({0, 0, 5 - distance});
    return shoot().at(160, 90).r;
  };
  EXPECT_EQ(redAt(80), 255);
  EXPECT_EQ(patchOf(kRed).count, 100);
  EXPECT_NEAR(redAt(92.5f), 128, 2);
  EXPECT_EQ(redAt(101), 0);
  EXPECT_FALSE(marker->contains({160, 90}));
  EXPECT_EQ(redAt(-10), 0);
  EXPECT_EQ(stats.draws, 0);
}

TEST_F(HudInWorld, IsHiddenWithItsObjectAndByLayers) {
  tank->setVisible(false);
  EXPECT_EQ(shootPatch(kRed).count, 0);
  tank->setVisible(true);
  world.camera()->setVisibleLayers(kDefaultLayer);
  EXPECT_EQ(shootPatch(kRed).count, 100);
  tank->setLayers(2);
  EXPECT_EQ(shootPatch(kRed).count, 0);
}

TEST_F(HudInWorld, TheNearerIsOnTopAndTheScreenIsOverAll) {
  const Ref<WorldObject> other = world.spawn();
  hud.panel({.size = {40, 40}, .over = other}, {.color = kGreen});
  other->teleport({0, 0, -1});
  EXPECT_EQ(shootPatch(kRed).count, 100);
  other->teleport({0, 0, 1});
  EXPECT_EQ(shootPatch(kGreen).count, 100);
  hud.panel({.order = -5}, {.color = kBlue});
  EXPECT_EQ(shootPatch(kBlue).count, 320 * 180);
}

TEST_F(HudInWorld, EachCameraShowsItUnlessItNamesOne) {
  const Ref<Camera> right = world.spawn<Camera>();
  right->setOrthographic(18);
  right->teleport({8, 0, 5});
  right->setViewport({{0.5f, 0}, {0.5f, 1}});
  world.camera()->setViewport({{0, 0}, {0.5f, 1}});
  world.addCamera(right);
  EXPECT_EQ(shootPatch(kRed), (Patch{75, 85, 165, 95, 150}));  // the second is cut by its viewport's edge
  marker->setCamera(right);
  EXPECT_EQ(shootPatch(kRed), solid(160, 85, 5, 10));
}

TEST_F(HudInWorld, HundredsOfBarsAreOneDrawOfThoseInView) {
  for (int i = 0; i < 600; ++i) {
    const Ref<WorldObject> unit = world.spawn();
    unit->teleport({i % 20 - 10, i / 20 % 15 - 7, i < 300 ? 0 : 50});
    hud.bar(0.5f, {.over = unit});
  }
  shoot();
  EXPECT_EQ(stats.draws, 1);
  EXPECT_EQ(stats.triangles, 2 + 300 * 4);
}

}  // namespace
}  // namespace tercet::test
