// What comes into a tick from the player, and the debug lines that go out of it.
#include "support/near.h"
#include "world/simulation.h"

namespace tercet::test {
namespace {

class Messages : public testing::Test {
 protected:
  void tap(Key key) {
    returns.send(InputEvent::press(key));
    returns.send(InputEvent::release(key));
  }

  // For each of the next ticks: 'P' pressed, 'R' released, 'T' both, 'd' only down, or '.'.
  std::string history(Key key, int ticks) {
    std::string seen;
    for (int i = 0; i < ticks; ++i) {
      simulation.tick();
      EXPECT_TRUE(input.down(key) || !input.pressed(key));
      seen += input.pressed(key) ? "PT"[input.released(key)] : input.released(key) ? 'R' : ".d"[input.down(key)];
    }
    return seen;
  }

  std::vector<detail::LineVertex> nextLines() {
    simulation.tick();
    return packets.take()->lines;
  }

  detail::Jobs jobs{1};
  detail::PacketMailbox packets;
  detail::ReturnMailbox returns;
  detail::Simulation simulation{{}, jobs, packets, returns};
  World& world = simulation.world();
  const Input& input = world.input();
};

TEST_F(Messages, ATapShorterThanATickIsSeenByExactlyOne) {
  tap(Key::Space);
  EXPECT_EQ(history(Key::Space, 3), "T..");
}

TEST_F(Messages, TwoTapsInOneTickAreSeenByTwo) {
  tap(Key::MouseLeft);
  tap(Key::MouseLeft);
  EXPECT_EQ(history(Key::MouseLeft, 3), "TT.");
}

TEST_F(Messages, AHeldKeyIsPressedOnceHoweverItRepeats) {
  returns.send(InputEvent::release(Key::W));
  returns.send(InputEvent::press(Key::W));
  EXPECT_EQ(history(Key::W, 2), "Pd");
  returns.send(InputEvent::press(Key::W));
  EXPECT_EQ(history(Key::W, 1), "d");
  returns.send(InputEvent::release(Key::W));
  returns.send(InputEvent::press(Key::W));
  EXPECT_EQ(history(Key::W, 3), "RPd");
}

TEST_F(Messages, EventsBehindASecondTapKeepTheirOrder) {
  for (const Key key : {Key::A, Key::A, Key::B}) tap(key);
  EXPECT_EQ(history(Key::B, 3), ".T.");
}

TEST_F(Messages, APressBeforeTheWorldExistsIsSeenByTheFirstTick) {
  tap(Key::Space);
  tap(Key::Space);
  returns.send(InputEvent::resize(640, 480));
  detail::Simulation late({}, jobs, packets, returns);
  EXPECT_EQ(late.world().input().pictureSize(), Vec2(640, 480));
  for (const bool pressed : {true, true, false}) {
    late.tick();
    EXPECT_EQ(late.world().input().pressed(Key::Space), pressed);
  }
}

TEST_F(Messages, AnUnknownKeyIsIgnored) {
  tap(Key{9999});
  EXPECT_EQ(history(Key{9999}, 1), ".");
}

TEST_F(Messages, OppositeKeysCancelOnAnAxis) {
  returns.send(InputEvent::press(Key::A));
  simulation.tick();
  EXPECT_EQ(input.axis(Key::A, Key::D), -1);
  returns.send(InputEvent::press(Key::D));
  simulation.tick();
  EXPECT_EQ(input.axis(Key::A, Key::D), 0);
}

TEST_F(Messages, MouseMovementAddsUpWithinOneTick) {
  for (const Vec2 position : {Vec2(10, 10), Vec2(13, 8)}) {
    returns.send(InputEvent::mouseMove(position, {3, -2}));
    returns.send(InputEvent::wheel(1));
  }
  simulation.tick();
  EXPECT_EQ(input.mouseDelta(), Vec2(6, -4));
  EXPECT_EQ(input.wheel(), 2);
  simulation.tick();
  EXPECT_EQ(input.mouseDelta(), Vec2(0));
  EXPECT_EQ(input.wheel(), 0);
  EXPECT_EQ(input.mousePosition(), Vec2(13, 8));
}

TEST_F(Messages, AMinimisedWindowStillHasAPixelAndAClosedOneQuits) {
  returns.send(InputEvent::resize(0, 0));
  returns.send(InputEvent::quit());
  EXPECT_FALSE(world.quitting());
  simulation.tick();
  EXPECT_EQ(input.pictureSize(), Vec2(1));
  EXPECT_TRUE(world.quitting());
}

TEST_F(Messages, ADebugLineShowsForItsSecondsAndOneTickAtLeast) {
  world.debug().line(Vec3(0), kUp);
  world.debug().line(Vec3(0), kRight, {1, 0, 0}, 0.5f);
  EXPECT_EQ(nextLines().size(), 4U);
  for (int tick = 2; tick <= 30; ++tick) {
    const std::vector<detail::LineVertex> lines = nextLines();
    ASSERT_EQ(lines.size(), 2U) << tick;
    EXPECT_EQ(lines[1].position, kRight);
    EXPECT_EQ(lines[1].color, (Color{1, 0, 0}));
  }
  EXPECT_TRUE(nextLines().empty());
}

TEST_F(Messages, ADebugBoxHasTwelveEdgesAndAnEmptyOneNone) {
  world.debug().box({});
  world.debug().box({Vec3(0), {1, 2, 3}});
  const std::vector<detail::LineVertex> lines = nextLines();
  ASSERT_EQ(lines.size(), 24U);
  float length = 0;
  for (std::size_t i = 0; i < lines.size(); i += 2) length += glm::distance(lines[i].position, lines[i + 1].position);
  EXPECT_EQ(length, 4 * (1 + 2 + 3));
}

TEST_F(Messages, DebugSpheresAndAxesLieWhereTheyAreAsked) {
  world.debug().sphere(kUp, 2);
  std::vector<detail::LineVertex> lines = nextLines();
  EXPECT_EQ(lines.size(), 3U * 32 * 2);
  for (const detail::LineVertex& vertex : lines) EXPECT_NEAR(glm::distance(vertex.position, kUp), 2, 1e-5);

  world.debug().axes(Transform{kUp, yawPitchRoll(kPi / 2)}.matrix(), 2);
  lines = nextLines();
  ASSERT_EQ(lines.size(), 6U);
  EXPECT_THAT(lines[1].position, isNear(0, 1, -2));
  EXPECT_EQ(lines[1].color, (Color{1, 0, 0}));
}

}  // namespace
}  // namespace tercet::test
