#include "hud/hud_studio.h"
#include "platform/display.h"
#include "probes/probed_engine.h"

namespace tercet::test {
namespace {

// The test takes the debugger's place. The picture is 180 pixels square.
class HudUnderDebugger : public testing::Test {
 protected:
  HudUnderDebugger() {
    probed.world.camera()->setOrthographic(18);
    probed.world.setBackground(kBlack);
  }

  Patch patchOf(Color color) { return patchIn(display->device().readFrame(), color); }
  void drawWhilePaused() {
    probed.simulation.sendBetweenTicks();
    probed.renderer.apply(*probed.packets.take());
    probed.renderer.draw(0, 180, 180, {});
  }

  std::unique_ptr<detail::Display> display = detail::openDisplay({.headless = true}).value();
  ProbedEngine probed{display->device(), 180};
  Hud& hud = probed.world.hud();
  Ref<HudPanel> corner = hud.panel({.anchor = Anchor::BottomRight, .size = {80, 80}}, {.color = kRed});
  Ref<HudPanel> marker = hud.panel({.size = {80, 80}, .over = probed.world.spawn()}, {.color = kGreen});
};

TEST_F(HudUnderDebugger, ShrinksWithTheGamesPicture) {
  probed.step();
  probed.step({.scene = {{0.25f, 0.1f}, {0.5f, 0.5f}}});
  EXPECT_EQ(patchOf(kRed), solid(125, 98, 10, 10));
  EXPECT_EQ(patchOf(kGreen), solid(85, 58, 10, 10));
}

TEST_F(HudUnderDebugger, FollowsThePicturesHeightAsItIsResized) {
  probed.step();
  probed.size = {200, 360};
  probed.returns.send(InputEvent::resize(200, 360));
  probed.step();
  EXPECT_EQ(patchOf(kRed), solid(160, 320, 40, 40));
  EXPECT_TRUE(corner->contains({160, 320}));
  EXPECT_FALSE(corner->contains({159, 320}));
}

TEST_F(HudUnderDebugger, TheFreeCameraShowsOnlyWhatIsInTheWorld) {
  probed.step({.camera = detail::FreeCamera{.position = {0, 0, 9}}});
  EXPECT_EQ(patchOf(kRed).count, 0);
  EXPECT_EQ(patchOf(kGreen), solid(80, 80, 20, 20));
}

TEST_F(HudUnderDebugger, EditsShowWhilePausedAndLastAfterwards) {
  probed.step();
  corner->setAnchor(Anchor::TopLeft);
  marker->destroy();
  hud.panel({.anchor = Anchor::Right, .size = {40, 40}}, {.color = kBlue});
  for (const bool paused : {true, false}) {
    paused ? drawWhilePaused() : static_cast<void>(probed.step());
    EXPECT_EQ(patchOf(kRed), solid(0, 0, 20, 20));
    EXPECT_EQ(patchOf(kGreen).count, 0);
    EXPECT_EQ(patchOf(kBlue), solid(170, 85, 10, 10));
  }
}

}  // namespace
}  // namespace tercet::test
