#include "hud/hud_studio.h"

namespace tercet::test {
namespace {

class HudPlacing : public HudTest {
 protected:
  Ref<HudPanel> square(HudPlace place, Color color = kRed) {
    place.size = {80, 80};
    return hud.panel(place, {.color = color});
  }
};

TEST_F(HudPlacing, EachOfNineAnchorsPutsWhatIsSeenWhereItIsHit) {
  const Ref<HudPanel> panel = square({});
  for (int i = 0; i < 9; ++i) {
    panel->setAnchor(static_cast<Anchor>(i));
    const int left = i % 3 * 150, top = i / 3 * 80;
    EXPECT_EQ(shootPatch(kRed), solid(left, top, 20, 20));
    EXPECT_TRUE(panel->contains({left, top}) && panel->contains({left + 19, top + 19}));
    EXPECT_FALSE(panel->contains({left - 1, top}) || panel->contains({left, top + 20}));
  }
  panel->setOffset({-40, -8});
  EXPECT_EQ(shootPatch(kRed), solid(290, 158, 20, 20));
  EXPECT_EQ(hud.size(), Vec2(1280, 720));
}

TEST_F(HudPlacing, ChildrenAreMovedFadedHiddenAndDestroyedWithTheirParent) {
  const Ref<Node> above = world.spawn<Node>();
  const Ref<HudPanel> group = hud.group({.size = {400, 400}, .parent = above});
  const Ref<HudPanel> child = square({.anchor = Anchor::BottomRight, .parent = group});
  EXPECT_EQ(shootPatch(kRed), solid(190, 120, 20, 20));
  group->setOffset({40, 0});
  EXPECT_EQ(shootPatch(kRed), solid(200, 120, 20, 20));
  group->setOpacity(0.8f);
  child->setOpacity(0.5f);
  EXPECT_NEAR(shoot().at(210, 130).r, 102, 1);

  above->setVisible(false);
  EXPECT_EQ(shoot().at(210, 130).r, 0);
  EXPECT_FALSE(child->contains({210, 130}));
  child->detach();
  EXPECT_NEAR(shoot().at(310, 170).r, 128, 1);
  group->attach(child);
  above->setVisible(true);
  EXPECT_NEAR(shoot().at(210, 130).r, 102, 1);
  above->destroy();
  shoot();
  EXPECT_EQ(stats.draws, 0);
}

TEST_F(HudPlacing, OrderAndThenAgeDecideWhatIsOnTop) {
  const Ref<HudPanel> doomed = square({}), first = square({}, kRed);
  doomed->destroy();
  engine.tick();
  const Ref<HudPanel> second = square({}, kGreen);  // in the lower slot
  EXPECT_EQ(shootPatch(kGreen).count, 400);
  square({.parent = first, .order = 9}, kBlue);
  EXPECT_EQ(shootPatch(kGreen).count, 400);
  second->setOrder(-1);
  EXPECT_EQ(shootPatch(kBlue).count, 400);
}

TEST_F(HudPlacing, ElementsOfACameraKeepToItsViewportAndGoWithIt) {
  const Ref<Camera> right = world.spawn<Camera>();
  right->setViewport({{0.5f, 0}, {0.5f, 1}});
  world.camera()->setViewport({{0, 0}, {0.5f, 1}});
  const Ref<HudPanel> both = hud.group();
  square({.anchor = Anchor::TopRight, .parent = both, .camera = world.camera()}, kRed);
  const Ref<HudPanel> second = square({.anchor = Anchor::BottomLeft, .parent = both, .camera = right}, kGreen);
  EXPECT_EQ(shootPatch(kRed), solid(140, 0, 20, 20));
  EXPECT_EQ(patchOf(kGreen).count, 0);
  world.addCamera(right);
  EXPECT_EQ(shootPatch(kGreen), solid(160, 160, 20, 20));
  EXPECT_TRUE(second->contains({161, 161}));
  right->setViewport({{0.75f, 0}, {0.25f, 0.5f}});
  EXPECT_EQ(shootPatch(kGreen), solid(240, 70, 20, 20));

  right->destroy();
  engine.tick();
  world.addCamera(world.spawn<Camera>());
  EXPECT_EQ(shootPatch(kGreen).count, 0);
  EXPECT_FALSE(second->visible());
}

TEST_F(HudPlacing, AnUnchangedHudSendsNothing) {
  shoot();
  shoot();
  const std::size_t bare = stats.bytesSent;
  const Ref<HudText> text = hud.text("Score");
  hud.menu()->add("Play");
  shoot();
  EXPECT_GT(stats.bytesSent, bare);
  text->setText("Score");
  shoot();
  EXPECT_EQ(stats.bytesSent, bare);
  EXPECT_EQ(stats.draws, 1);
  EXPECT_EQ(world.tickStats().objectsVisited, 0);
}

// One studio draws after every tick and the other only at the end, so its packets merge and its slots are reused
// unseen.
TEST(HudMerging, APictureDoesNotDependOnWhichTicksWereDrawn) {
  const auto play = [](int drawEvery) {
    HudStudio studio;
    Random random(11);
    std::vector<Ref<HudElement>> all;
    for (int tick = 1; tick <= 200; ++tick) {
      std::erase_if(all, [](const Ref<HudElement>& element) { return !element; });
      const Ref<HudElement> some = all.empty() ? nullptr : all[random.below(static_cast<std::uint32_t>(all.size()))];
      const Vec2 offset = Vec2(random.between(Vec3(-200), Vec3(200)));
      switch (some ? random.below(8) : 0) {
        case 0: all.emplace_back(studio.hud.bar(0.5f, {.offset = offset})); break;
        case 1: all.emplace_back(studio.hud.text(std::to_string(tick), {.offset = offset}, {.size = 80})); break;
        case 2: all.emplace_back(studio.hud.panel({.size = {90, 90}, .parent = some}, {.color = kBlue})); break;
        case 3: some->destroy(); break;
        case 4: some->setVisible(!some->visible()); break;
        case 5: some->setOrder(tick % 3); break;
        case 6: some->setInWorld(!some->inWorld()); break;
        default: some->setOffset(offset);
      }
      studio.engine.tick();
      if (tick % drawEvery == 0) studio.engine.draw();
    }
    EXPECT_GT(studio.shootPatch(kWhite).count, 100);
    return studio.picture.pixels;
  };
  const std::vector<Pixel> everyTick = play(1);
  EXPECT_TRUE(play(7) == everyTick);
  EXPECT_TRUE(play(1000) == everyTick);
}

}  // namespace
}  // namespace tercet::test
