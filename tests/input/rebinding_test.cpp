#include "input/controls.h"

namespace tercet::test {
namespace {

class Rebinding : public WithActions {
 protected:
  void listen(PlayerActions player, std::string_view action, ListenOptions options = {}) {
    options.done = [this](const Rebound& outcome) { outcomes.push_back(outcome); };
    player.listen(action, options);
  }
  void tap(Key key, int pad = 0) { play({Event::press(key, pad), Event::release(key, pad)}); }

  std::vector<Rebound> outcomes;
};

TEST_F(Rebinding, TheNextKeyIsTakenAndNothingElseSeesIt) {
  play({Event::press(Key::Enter), Event::press(Key::W)});
  listen(one, "fire");
  play();
  EXPECT_TRUE(actions.listening());
  EXPECT_EQ(actions.vector("move"), Vec2(0));

  play({Event::press(Key::F)});
  ASSERT_EQ(outcomes.size(), 1u);
  EXPECT_TRUE(outcomes[0].bound && outcomes[0].key == Key::F && !actions.listening());
  EXPECT_FALSE(world.input().pressed(Key::F));
  EXPECT_EQ(stateOf(one), "");
  play({Event::release(Key::F)});
  EXPECT_EQ(stateOf(one), "");
  tap(Key::F);
  EXPECT_EQ(stateOf(one), "pdr");
  tap(Key::Space);
  EXPECT_EQ(stateOf(one), "");

  one.reset();
  EXPECT_EQ(one.label("fire"), "Space");
}

TEST_F(Rebinding, EachRuleForAConflict) {
  const auto after = [&](OnConflict rule) {
    one.reset();
    listen(one, "fire", {.onConflict = rule});
    tap(Key::E);
    EXPECT_EQ(outcomes.back().conflicts, (std::vector<BindingPlace>{{0, "turn", 0, 1}}));
    return one.label("fire") + "|" + one.label("turn") + (outcomes.back().bound ? "" : " refused");
  };
  EXPECT_EQ(after(OnConflict::Swap), "E|Q Space");
  EXPECT_EQ(after(OnConflict::Unbind), "E|Q");
  EXPECT_EQ(after(OnConflict::Share), "E|Q E");
  EXPECT_EQ(after(OnConflict::Refuse), "Space|Q E refused");
}

TEST_F(Rebinding, PlayersShareTheKeyboardButNotPadsAndGroupsMayShareKeys) {
  actions.setPlayerCount(2);
  actions.addButton("jump", {Key::J}, {.group = "walking"});
  actions.addButton("horn", {Key::H}, {.group = "driving"});
  EXPECT_EQ(two.conflicts("fire", Key::Space), (std::vector<BindingPlace>{{0, "fire", 0, 0}}));
  EXPECT_EQ(two.conflicts("jump", Key::PadA), (std::vector<BindingPlace>{{1, "fire", 0, 0}}));
  EXPECT_TRUE(one.conflicts("horn", Key::J).empty());
  EXPECT_EQ(one.conflicts("fire", Key::J).size(), 1u);
}

TEST_F(Rebinding, OnlyThePlayersOwnPadAndTheDeviceAskedForAreHeard) {
  actions.setPlayerCount(2);
  play({Event::plug(0), Event::plug(1)});
  listen(two, "turn", {.binding = 2, .part = 1, .device = InputDevice::Pad});
  tap(Key::K);
  tap(Key::PadB, 0);
  play({Event::tilt(Stick::Right, {0, 0.3f}, 1)});
  EXPECT_TRUE(outcomes.empty());
  play({Event::tilt(Stick::Right, {0, 0.9f}, 1)});
  EXPECT_EQ(two.bindings("turn"),
            (std::vector<KeyBinding>{kRightStickX, {Key::None, Key::None}, {Key::None, Key::RightStickUp}}));
  EXPECT_EQ(two.axis("turn"), 0);
}

TEST_F(Rebinding, EscapeCancelsAndOneWaitMayBeginTheNext) {
  listen(one, "fire", {.device = InputDevice::Pad});
  tap(Key::Escape);
  EXPECT_FALSE(actions.listening() || outcomes.at(0).bound || world.input().pressed(Key::Escape));

  one.listen("turn", {.done = [&](const Rebound&) { one.listen("turn", {.part = 1}); }});
  tap(Key::E);
  EXPECT_EQ(one.label("turn"), "E Q");
  tap(Key::R);
  EXPECT_EQ(one.label("turn"), "E R");
}

}  // namespace
}  // namespace tercet::test
