#include "input/controls.h"

namespace tercet::test {
namespace {

using NamedActions = WithActions;

TEST_F(NamedActions, AButtonIsReleasedWithTheLastOfItsKeys) {
  Log seen;
  for (const Event& event : {Event::press(Key::Space), Event::wheel(1), Event::press(Key::PadA),
                             Event::release(Key::Space), Event::release(Key::PadA), Event::wheel(1)}) {
    play({event});
    seen.push_back(stateOf(actions));
  }
  EXPECT_EQ(seen, (Log{"pd", "d", "pd", "d", "r", ""}));
}

TEST_F(NamedActions, NoPressIsLostOrDoubledHoweverTheyFallAmongTicks) {
  for (const Key key : {Key::Space, Key::PadA, Key::PadRightTrigger}) {
    Random random(7);
    int made = 0, presses = 0, releases = 0;
    const auto tick = [&] {
      play();
      presses += actions.pressed("FIRE");
      releases += actions.released("fire");
    };
    for (; made < 100; ++made) {
      for (const float amount : {0.6f, 0.45f, 1.0f, 0.4f, 0.55f, 0.2f, 0.45f, 0.0f}) {
        if (onPad(key)) engine.send(Event::push(key, amount));
        if (!onPad(key) && amount == 1) engine.send(Event::press(key));
        if (!onPad(key) && amount == 0) engine.send(Event::release(key));
        if (random.between(0.0f, 1.0f) < 0.1f) tick();
      }
    }
    for (int i = 0; i < 200; ++i) tick();
    EXPECT_EQ(presses, made);
    EXPECT_EQ(releases, made);
  }
}

TEST_F(NamedActions, KeysGiveAVectorNoLongerThanOne) {
  play({Event::press(Key::W)});
  EXPECT_EQ(actions.vector("move"), Vec2(0, 1));
  play({Event::press(Key::A), Event::press(Key::E)});
  EXPECT_NEAR(actions.vector("move").x, -0.7071, 1e-4);
  EXPECT_NEAR(actions.vector("move").y, 0.7071, 1e-4);
  EXPECT_EQ(actions.axis("turn"), 1);
  play({Event::press(Key::D), Event::press(Key::Q), Event::tilt(Stick::Left, {0, 1})});
  EXPECT_EQ(actions.vector("move"), Vec2(0, 1));
  EXPECT_EQ(actions.axis("turn"), 0);
}

TEST_F(NamedActions, TheDeadZoneIsRoundAndWhatIsLeftIsStretched) {
  play({Event::tilt(Stick::Left, {0.1f, -0.15f}), Event::push(Key::PadRightTrigger, 0.15f)});
  EXPECT_EQ(actions.vector("move"), Vec2(0));
  EXPECT_EQ(actions.axis("fire"), 0);
  play({Event::tilt(Stick::Left, {0.36f, -0.48f}), Event::tilt(Stick::Right, {-0.4f, 0.9f}),
        Event::push(Key::PadRightTrigger, 0.8f)});
  EXPECT_NEAR(actions.vector("move").x, 0.3, 1e-6);
  EXPECT_NEAR(actions.vector("move").y, -0.4, 1e-6);
  EXPECT_NEAR(actions.axis("turn"), -0.25, 1e-6);
  EXPECT_NEAR(actions.axis("fire"), 0.75, 1e-6);
  play({Event::tilt(Stick::Left, {1, 0.1f})});
  EXPECT_NEAR(actions.vector("move").y, 0.0995, 1e-4);
}

TEST_F(NamedActions, TheMouseGivesItsSpeedAndTheWheelPresses) {
  actions.addButton("next", {Key::WheelUp});
  actions.addVector("look", {kMouseMove}, {.mouseSpeed = 60});
  play({Event::mouseMove({0, 0}, {-30, 2}), Event::wheel(1)});
  EXPECT_NEAR(actions.axis("turn"), -3, 1e-5);
  EXPECT_NEAR(actions.vector("look").y, -2, 1e-5);
  EXPECT_EQ(stateOf(actions, "next"), "pdr");
  play({Event::wheel(-1)});
  EXPECT_EQ(actions.axis("turn"), 0);
  EXPECT_EQ(stateOf(actions, "next"), "");
}

TEST_F(NamedActions, TwoShareAKeyboard) {
  two.setDefaults("move", {kArrows});
  play({Event::press(Key::W), Event::press(Key::Left), Event::press(Key::Space)});
  EXPECT_EQ(two.vector("move"), Vec2(0));
  actions.setPlayerCount(2);
  EXPECT_EQ(one.vector("move"), Vec2(0, 1));
  EXPECT_EQ(two.vector("move"), Vec2(-1, 0));
  EXPECT_EQ(stateOf(one) + "," + stateOf(two) + "," + stateOf(actions), "pd,,pd");
}

TEST_F(NamedActions, LabelsFollowTheDeviceAndTheLayout) {
  const auto labels = [&] { return one.label("fire") + "|" + one.label("move") + "|" + one.label("turn"); };
  EXPECT_EQ(labels(), "Space|W A S D|Q E");
  play({Event::label(Key::W, U'z'), Event::label(Key::A, U'q'), Event::label(Key::Q, U'\u00e9')});
  EXPECT_EQ(labels(), "Space|Z Q S D|\xc3\x89 E");
  play({Event::plug(2, PadStyle::PlayStation), Event::press(Key::PadB, 2)});
  EXPECT_EQ(labels(), "Cross|Left Stick|Right Stick");
  play({Event::press(Key::MouseLeft)});
  EXPECT_EQ(one.device(), InputDevice::Keyboard);
  EXPECT_EQ(one.label("fire", 1) + one.label("fire", 3) + one.label("fire", 4), "Mouse LeftR2");
  EXPECT_EQ(one.label("move", 1, 3), "Left Stick Up");
  EXPECT_EQ(world.input().label(Key::Digit0) + world.input().label(Key::Slash) + world.input().label(Key::F10) +
                world.input().label(Key::Keypad1),
            "0/F10Keypad 1");
}

TEST_F(NamedActions, MistakesInCodeAreNamed) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(actions.down("fier"), "no action \"fier\". Did you mean \"fire\"");
  EXPECT_DEATH(actions.axis("move"), "is a vector: read it with vector");
  EXPECT_DEATH(actions.addAxis("lean", {Key::A, Key::D}), "is an axis, and was given a binding for a button");
}

}  // namespace
}  // namespace tercet::test
