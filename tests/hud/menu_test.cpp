#include "hud/hud_studio.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Its rows are 100 by 20 pixels, from the picture's top left corner.
class HudMenus : public HudTest {
 protected:
  HudMenus() {
    for (const char* label : {"Play", "Load", "Quit"}) menu->add(label, [this, label] { log.emplace_back(label); });
  }

  void tap(Key key, int pad = 0) {
    engine.send(InputEvent::press(key, pad));
    engine.tick();
    engine.send(InputEvent::release(key, pad));
    engine.tick();
  }
  void point(Vec2 at) {
    engine.send(InputEvent::mouseMove(at, {1, 1}));
    engine.tick();
  }
  void click(Vec2 at) {
    point(at);
    tap(Key::MouseLeft);
  }
  int markedRow() { return shootPatch(kRed).top / 20; }

  std::vector<std::string> log;
  Ref<HudMenu> menu =
      hud.menu({.anchor = Anchor::TopLeft, .size = {400, 0}},
               {.textSize = 48, .rowHeight = 80, .gap = 0, .radius = 0, .rowColor = kBlue, .selectedRowColor = kRed});
};

TEST_F(HudMenus, KeysMoveRoundAndChoose) {
  world.connect(menu, &HudMenu::onSelected, [&](int index) { log.push_back(std::to_string(index)); });
  world.connect(menu, &HudMenu::onBack, [&] { log.emplace_back("back"); });
  for (const Key key : {Key::Enter, Key::Down, Key::Space, Key::W, Key::Up, Key::Enter, Key::Escape}) tap(key);
  EXPECT_THAT(log, ElementsAre("Play", "1", "Load", "0", "2", "Quit", "back"));
  EXPECT_EQ(markedRow(), 2);
}

TEST_F(HudMenus, GamepadsWorkOnlyTheMenusThatListenToThem) {
  engine.send(InputEvent::plug(0));
  engine.send(InputEvent::plug(1));
  tap(Key::PadDown, 1);
  tap(Key::PadA, 0);
  menu->setPad(1);
  menu->setKeyboard(false);
  tap(Key::PadA, 0);
  tap(Key::Enter);
  click({50, 10});
  engine.send(InputEvent::tilt(Stick::Left, {0, -1}, 1));
  engine.tick(2);
  tap(Key::PadA, 1);
  EXPECT_THAT(log, ElementsAre("Load", "Quit"));
}

TEST_F(HudMenus, TheMouseSelectsByMovingAndChoosesByClicking) {
  point({99, 59});
  EXPECT_EQ(markedRow(), 2);
  tap(Key::Up);
  EXPECT_EQ(menu->selected(), 1);
  click({101, 10});
  click({50, 61});
  EXPECT_THAT(log, IsEmpty());
  click({50, 19});
  EXPECT_THAT(log, ElementsAre("Play"));
  world.window().captureMouse = true;
  click({50, 30});
  EXPECT_THAT(log, ElementsAre("Play"));
}

TEST_F(HudMenus, DisabledItemsArePassedOverAndHiddenOnesTakeNoRoom) {
  const std::vector<Ref<HudMenuItem>> items = menu->items();
  items[0]->setEnabled(false);
  EXPECT_EQ(markedRow(), 1);
  click({50, 10});
  tap(Key::Up);
  EXPECT_EQ(menu->selected(), 2);
  items[1]->setVisible(false);
  EXPECT_EQ(markedRow(), 1);
  items[2]->destroy();
  EXPECT_EQ(shootPatch(kRed).count, 0);
  EXPECT_EQ(patchOf(kBlue).bottom, 20);
  EXPECT_EQ(menu->selected(), -1);
  tap(Key::Down);
  tap(Key::Enter);
  EXPECT_THAT(log, IsEmpty());
}

TEST_F(HudMenus, OneThatIsHiddenOrDisabledDoesNotListen) {
  const Ref<HudPanel> screen = hud.group();
  screen->attach(menu);
  screen->setVisible(false);
  tap(Key::Enter);
  screen->setVisible(true);
  menu->setEnabled(false);
  click({50, 10});
  EXPECT_THAT(log, IsEmpty());
}

TEST_F(HudMenus, TheKeyThatOpensAMenuDoesNotChooseInIt) {
  const Ref<HudMenu> next = hud.menu();
  next->add("Sure", [&] { log.emplace_back("Sure"); });
  next->setVisible(false);
  world.connect(menu->items()[0], next, "OnChosen", "Show");
  world.connect(menu->items()[0], menu, "OnChosen", "Kill");
  tap(Key::Enter);
  EXPECT_THAT(log, ElementsAre("Play"));
  tap(Key::Enter);
  EXPECT_THAT(log, ElementsAre("Play", "Sure"));
}

TEST_F(HudMenus, SettingsAreAdjustedAndShowTheirNewValues) {
  int volume = 5;
  const Ref<HudMenuItem> item = menu->addSetting(
      "Volume", "5", [&](HudMenuItem& own, int step) { own.setValue(std::to_string(volume += step)); });
  menu->select(3);
  const std::vector<Pixel> before = shoot().pixels;
  for (const Key key : {Key::Right, Key::Enter, Key::Right, Key::Left}) tap(key);
  EXPECT_EQ(item->value(), "7");
  EXPECT_TRUE(shoot().pixels != before);
  click({58, 70});
  click({90, 70});
  click({58, 70});
  click({58, 70});
  EXPECT_TRUE(shoot().pixels == before);
}

TEST_F(HudMenus, AHeldDirectionRepeatsAndStopsAtTheEnd) {
  menu->add("More");
  engine.send(InputEvent::press(Key::Down));
  engine.tick(24);
  EXPECT_EQ(menu->selected(), 1);
  engine.tick(6);
  EXPECT_EQ(menu->selected(), 2);
  engine.tick(60);
  EXPECT_EQ(menu->selected(), 3);
}

TEST_F(HudMenus, ADirectionHeldFromBeforeItOpenedDoesNothing) {
  menu->setVisible(false);
  engine.send(InputEvent::press(Key::S));
  engine.tick(5);
  menu->setVisible(true);
  engine.tick(60);
  EXPECT_EQ(menu->selected(), 0);
}

TEST_F(HudMenus, ALongOneScrolls) {
  ASSERT_TRUE(classOf(*menu).property("maxRows")->set(*menu, 2));
  point({50, 30});
  engine.send(InputEvent::wheel(-1));
  EXPECT_EQ(markedRow(), 1);
  EXPECT_EQ(menu->selected(), 2);
  EXPECT_FALSE(menu->contains({50, 41}));
  click({50, 10});
  EXPECT_THAT(log, ElementsAre("Load"));
}

TEST_F(HudMenus, ALongLabelShrinksToFitItsRow) {
  menu->items()[1]->setLabel("A label that is far too long for its row");
  EXPECT_GT(shootPatch(kWhite).count, 0);
  for (int y = 0; y < 60; ++y) {
    for (int x = 100; x < 320; ++x) ASSERT_EQ(picture.at(x, y), Pixel{});
  }
}

TEST_F(HudMenus, TheyWorkWhileTheWorldIsPaused) {
  world.setPaused(true);
  tap(Key::Down);
  tap(Key::Enter);
  EXPECT_THAT(log, ElementsAre("Load"));
  EXPECT_EQ(markedRow(), 1);
}

}  // namespace
}  // namespace tercet::test
