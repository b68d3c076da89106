#include "tank_frenzy/playing.h"

namespace frenzy::test {
namespace {

class Menus : public Playing {
 protected:
  // Goes down the open menu by its keys.
  void choose(std::string_view label) {
    ASSERT_THAT(world.findAll<HudMenu>(), testing::SizeIs(1));
    const Ref<HudMenu> menu = world.findAll<HudMenu>().front();
    const auto current = [&] { return menu->items().at(static_cast<std::size_t>(menu->selected()))->label(); };
    for (int i = 0; i < 12 && current() != label; ++i) hold(Key::Down, 1);
    ASSERT_EQ(current(), label);
    hold(Key::Enter, 1);
  }

  bool shows(std::string_view text) {
    const std::vector<Ref<HudText>> all = world.findAll<HudText>();
    return std::ranges::any_of(all, [&](Ref<HudText> one) { return one->shown() && one->text() == text; });
  }
};

TEST_F(Menus, PauseHoldsTheMatchAndASaveFromItLoadsInPlay) {
  play({});
  EXPECT_TRUE(shows("TANK FRENZY"));
  EXPECT_FALSE(world.find<HudMenuItem>("Continue")->enabled());
  choose("Siege: five waves");
  EXPECT_TRUE(world.window().captureMouse);
  hold(Key::W, 20);
  hold(Key::Escape, 1);
  const Vec3 paused = tank()->position();
  hold(Key::W, 20);
  EXPECT_TRUE(shows("PAUSED"));
  EXPECT_EQ(tank()->position(), paused);
  EXPECT_FALSE(world.window().captureMouse);

  choose("Save");
  EXPECT_TRUE(shows("SAVED"));
  hold(Key::S, 90);
  EXPECT_GT(glm::distance(tank()->position(), paused), 3);
  hold(Key::Escape, 1);
  choose("Back to the title");
  EXPECT_FALSE(match());
  choose("Continue");
  EXPECT_LT(glm::distance(tank()->position(), paused), 0.5);
  EXPECT_FALSE(world.find("menu"));
  EXPECT_FALSE(world.paused());
}

TEST_F(Menus, ALoadWithNothingSavedSaysSoAndPlayGoesOn) {
  play({.skipTitle = true});
  const Ref<Tank> before = tank();
  hold(Key::F9, 1);
  EXPECT_TRUE(shows("COULD NOT LOAD"));
  EXPECT_EQ(tank(), before);
}

TEST_F(Menus, QualityAndKeysAreKeptForTheNextTime) {
  play({});
  EXPECT_TRUE(world.sunShadows());
  choose("Settings");
  choose("Quality");
  choose("Controls");
  choose("Fire");
  hold(Key::F, 1);
  EXPECT_EQ(world.find<HudMenuItem>("Fire")->value(), "F");

  Engine next = makeEngine(home);
  Game::play(next.world(), {.skipTitle = true});
  next.send(InputEvent::press(Key::F));
  next.tick(2);
  EXPECT_GT(next.world().findAll<Commander>().at(0)->tank()->reloading, 0);
  EXPECT_FALSE(next.world().sunShadows());
  EXPECT_FALSE(next.world().find("lamps")->visible());
}

TEST_F(Menus, ThreeLostTanksAreADefeatAndPlayingAgainLeavesNothingOver) {
  play({.skipTitle = true});
  const std::size_t objects = world.objectCount();
  for (int life = 0; life < 3; ++life) {
    ASSERT_TRUE(within(4, [&] { return bool(tank()); }));
    EXPECT_EQ(match()->outcome(), Outcome::Open);
    tank()->shield = 0;
    tank()->damage(1000, {});
  }
  ASSERT_TRUE(within(3, [&] { return shows("DEFEAT"); }));
  choose("Play again");
  EXPECT_EQ(commander()->lives(), 3);
  EXPECT_EQ(world.objectCount(), objects);
}

}  // namespace
}  // namespace frenzy::test
