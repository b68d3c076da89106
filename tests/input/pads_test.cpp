#include "input/controls.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

using Pads = WithActions;

TEST_F(Pads, ALonePlayerUsesAnyAndHasTheOneUsedLast) {
  play({Event::plug(0), Event::plug(1)});
  EXPECT_EQ(one.pad(), 0);
  play({Event::press(Key::PadA, 1), Event::tilt(Stick::Left, {-0.15f, 0}, 0), Event::tilt(Stick::Left, {1, 0}, 1)});
  EXPECT_EQ(stateOf(one), "pd");
  EXPECT_EQ(one.vector("move"), Vec2(1, 0));
  EXPECT_EQ(one.pad(), 1);
  EXPECT_TRUE(world.input().pressed(Key::PadA) && world.input().pressed(Key::LeftStickRight));
  EXPECT_FALSE(world.input().pad(0).down(Key::PadA));
}

TEST_F(Pads, OneThatIsUnpluggedLetsGoAndComesBackToItsPlayer) {
  actions.setPlayerCount(2);
  play({Event::plug(0), Event::plug(1), Event::plug(2)});
  play({Event::press(Key::PadA, 0), Event::tilt(Stick::Left, {0, 1}, 0)});
  EXPECT_EQ(stateOf(one) + "," + stateOf(two), "pd,");
  play({Event::unplug(0)});
  EXPECT_EQ(stateOf(one), "r");
  EXPECT_EQ(one.vector("move"), Vec2(0));
  EXPECT_TRUE(one.lostPad() && !one.hasPad() && !two.lostPad() && two.hasPad());
  play({Event::unplug(1)});
  EXPECT_FALSE(one.lostPad());

  play({Event::plug(1)});
  play({Event::plug(0), Event::press(Key::PadA, 1)});
  EXPECT_EQ(one.pad(), 0);
  EXPECT_EQ(stateOf(one) + "," + stateOf(two), ",pd");
}

TEST_F(Pads, ASpareOneTakesOverWhenItIsUsed) {
  actions.setPlayerCount(2);
  play({Event::plug(0), Event::plug(1), Event::plug(2)});
  play({Event::press(Key::PadA, 2), Event::release(Key::PadA, 2)});
  EXPECT_EQ(stateOf(actions), "");
  play({Event::unplug(1)});
  play({Event::press(Key::PadA, 2)});
  EXPECT_EQ(two.pad(), 2);
  EXPECT_EQ(stateOf(two), "pd");
}

TEST_F(Pads, TheGameMayGiveTheOnlyOneToTheSecondPlayer) {
  play({Event::plug(0)});
  actions.setPlayerCount(2);
  two.setPad(0);
  play({Event::press(Key::PadA)});
  EXPECT_EQ(stateOf(one) + "," + stateOf(two), ",pd");
  play({Event::plug(1)});
  EXPECT_EQ(one.pad(), 1);
}

TEST_F(Pads, NonsenseFromAPadIsHarmless) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  play({Event::press(Key::PadA, 200), Event::push(Key::Space, 1), Event::tilt(Stick::Left, {nan, 9})});
  EXPECT_EQ(stateOf(actions), "");
  EXPECT_EQ(world.input().pad(0).stick(Stick::Left), Vec2(0, 1));
}

TEST_F(Pads, OnlyOneThatIsInUseRumbles) {
  const detail::Rumble& rumble = detail::WorldState::of(world).stage.rumbles[3];
  play({Event::plug(3)});
  one.rumble(1, 1, 1);
  EXPECT_EQ(rumble.count, 0u);
  play({Event::press(Key::PadA, 3)});
  one.rumble(0.5f, 7, 0.25f);
  EXPECT_EQ(std::tuple(rumble.count, rumble.low, rumble.high, rumble.seconds), std::tuple(1u, 0.5f, 1.0f, 0.25f));
}

}  // namespace
}  // namespace tercet::test
