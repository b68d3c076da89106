// The simulation runs at 15 Hz and the display at 60, so each tick is drawn four times.
#include <gtest/gtest.h>

#include <cmath>

#include "render/recorded_engine.h"

namespace tercet::test {
namespace {

constexpr float kTolerance = 2e-4f;

class Between : public testing::Test {
 protected:
  Between() { world.camera()->setPosition({0, 0, 60}); }

  // `measure` of each frame over some ticks, after three in which the motion gets going.
  std::vector<float> track(const std::function<float(const RecordedFrame&)>& measure, int ticks = 8) {
    std::vector<float> values;
    for (int tick = -3; tick < ticks; ++tick) {
      engine.tick();
      for (const float share : {0.0f, 0.25f, 0.5f, 0.75f}) {
        const RecordedFrame frame = engine.draw(share);
        if (tick >= 0) values.push_back(measure(frame));
      }
    }
    return values;
  }

  static void expectEqualSteps(const std::vector<float>& values, float perSecond) {
    for (std::size_t i = 1; i < values.size(); ++i)
      EXPECT_NEAR(values[i] - values[i - 1], perSecond / 60, kTolerance) << "frame " << i;
  }

  static float firstX(const RecordedFrame& frame) { return frame.instances.at(0).position().x; }
  static float firstAngle(const RecordedFrame& frame) {
    return std::atan2(frame.instances.at(0).world[0].y, frame.instances.at(0).world[0].x);
  }

  RecordedEngine engine{15};
  World& world = engine.world();
};

class BothWays : public Between, public testing::WithParamInterface<Smoothing> {
 protected:
  BothWays() { world.graphics().smoothing = GetParam(); }
};
INSTANTIATE_TEST_SUITE_P(Smoothing, BothWays, testing::Values(Smoothing::Extrapolate, Smoothing::Interpolate),
                         [](const auto& info) {
                           return info.param == Smoothing::Extrapolate ? "Extrapolated" : "Interpolated";
                         });

TEST_P(BothWays, ABodyAtConstantVelocityIsDrawnInEqualSteps) {
  engine.spawnBox({-5, 0, 0})->setVelocity({6, 0, 0});
  expectEqualSteps(track(firstX), 6);
}

TEST_P(BothWays, SoIsOneMovedBySetPosition) {
  const Ref<WorldObject> box = engine.spawnBox({-5, 0, 0});
  world.everyTick([&](float seconds) { box->move({6 * seconds, 0, 0}); });
  expectEqualSteps(track(firstX), 6);
}

TEST_P(BothWays, TheBackgroundChangesInEqualSteps) {
  world.everyTick([&](float) { world.setBackground({static_cast<float>(world.time() * 0.9), 0, 0}); });
  expectEqualSteps(track([](const RecordedFrame& frame) { return frame.background.r; }), 0.9f);
}

TEST_P(BothWays, ACameraMovedBySetPositionMovesInEqualSteps) {
  world.everyTick([&](float) { world.camera()->setPosition({static_cast<float>(world.time() * 9), 0, 60}); });
  expectEqualSteps(track([](const RecordedFrame& frame) { return frame.eye.x; }), 9);
}

TEST_P(BothWays, AChildOfATurningParentKeepsToItsCircleInEqualSteps) {
  const Ref<WorldObject> parent = world.spawn();
  parent->attach(engine.spawnBox({}), {10, 0, 0});
  parent->setAngularVelocity({0, 0, 2});
  const auto angleOnCircle = [](const RecordedFrame& frame) {
    const Vec3 at = frame.instances.at(0).position();
    EXPECT_NEAR(glm::length(at), 10, kTolerance);
    return std::atan2(at.y, at.x);
  };
  expectEqualSteps(track(angleOnCircle), 2);
}

TEST_P(BothWays, TurningBySetRotationIsSmoothAtAnySpeed) {
  const Ref<WorldObject> box = engine.spawnBox({});
  float speed = 0;
  world.everyTick([&](float seconds) { box->rotate({0, 0, 1}, speed * seconds); });
  for (const float next : {0.5f, 2.9f, 30.0f, -40.0f}) {
    speed = next;
    std::vector<float> angles = track(firstAngle);
    for (std::size_t i = 1; i < angles.size(); ++i)
      angles[i] = angles[i - 1] + std::remainder(angles[i] - angles[i - 1], 2 * kPi);
    expectEqualSteps(angles, speed);
  }
}

TEST_P(BothWays, VelocityAndASetRotationCombine) {
  const Ref<WorldObject> box = engine.spawnBox({-9, 0, 0});
  box->setVelocity({3, 0, 0});
  world.everyTick([&](float seconds) { box->rotate({0, 0, 1}, seconds); });
  expectEqualSteps(track(firstX), 3);
  expectEqualSteps(track(firstAngle), 1);
}

TEST_P(BothWays, ScaleAndZoomChangeInEqualSteps) {
  const Ref<WorldObject> box = engine.spawnBox({});
  world.everyTick([&](float) {
    box->setScale(static_cast<float>(1 + 3 * world.time()));
    world.camera()->setOrthographic(static_cast<float>(10 + 6 * world.time()));
  });
  expectEqualSteps(track([](const RecordedFrame& frame) { return frame.instances.at(0).world[0].x; }), 3);
  expectEqualSteps(track([](const RecordedFrame& frame) { return 2 / frame.viewProjection[1][1]; }), 6);
}

TEST_P(BothWays, ASpawnAndATeleportAreNeverSmeared) {
  const Ref<WorldObject> box = engine.spawnBox({7, 0, 0});
  for (const float x : {7.0f, -7.0f, 3.0f}) {
    if (x != 7) box->teleport({x, 0, 0});
    engine.tick();
    for (const float share : {0.0f, 0.5f, 0.9f}) EXPECT_EQ(firstX(engine.draw(share)), x);
  }
}

TEST_F(Between, OneJumpBySetPositionIsNotCarriedOn) {
  const Ref<WorldObject> box = engine.spawnBox({});
  engine.tick();
  engine.draw();
  box->setPosition({8, 0, 0});
  engine.tick();
  EXPECT_EQ(firstX(engine.draw(0.75f)), 8);
}

TEST_F(Between, ABodyThatStopsIsDrawnWhereItStopped) {
  const Ref<WorldObject> box = engine.spawnBox({});
  box->setVelocity({15, 0, 0});
  engine.tick(2);
  EXPECT_NEAR(firstX(engine.draw(0.5f)), 2.5f, kTolerance);
  box->setVelocity({});
  engine.tick();
  EXPECT_NEAR(firstX(engine.draw(0.5f)), 2, kTolerance);
}

TEST_F(Between, ALateTickIsCoveredForTwoTicksAndNoMore) {
  engine.spawnBox({})->setVelocity({15, 0, 0});
  engine.tick();
  EXPECT_NEAR(firstX(engine.draw(1.5f)), 2.5f, kTolerance);
  EXPECT_NEAR(firstX(engine.draw(50)), 3, kTolerance);
}

TEST_F(Between, MergedTicksKeepTheSpeedOfWhatMovesAndForgetThatOfWhatStopped) {
  const Ref<WorldObject> mover = engine.spawnBox({}), stopper = engine.spawnBox({0, 5, 0});
  world.everyTick([&](float) { mover->move({1, 0, 0}); });
  stopper->setVelocity({15, 0, 0});
  engine.tick(2);
  engine.draw();
  engine.tick(2);
  stopper->setVelocity({});
  engine.tick();
  const RecordedFrame frame = engine.draw(0.5f);
  ASSERT_EQ(frame.instances.size(), 2u);
  for (const DrawnInstance& drawn : frame.instances)
    EXPECT_NEAR(drawn.position().x, drawn.position().y == 0 ? 5.5f : 4, kTolerance);
}

TEST_F(Between, AMovingObjectIsNoLongerDrawnOnceAnyOfItsCoordinatesIsNaN) {
  for (const bool byVelocity : {false, true}) {
    for (int axis = 0; axis < 3; ++axis) {
      const Ref<WorldObject> box = engine.spawnBox(Vec3(0));
      if (byVelocity) box->setVelocity({0.1f, 0, 0});
      for (int tick = 0; tick < 5; ++tick) {
        Vec3 position = box->position() + Vec3(0.01f);
        if (tick == 4) position[axis] = NAN;
        if (!byVelocity || tick == 4) box->setPose(position, axisAngle(kUp, byVelocity ? 0.0f : 0.1f * tick));
        engine.tick();
        EXPECT_EQ(engine.draw().instances.size(), tick < 4 ? 1u : 0u) << byVelocity << axis << tick;
      }
      box->destroy();
    }
  }
}

TEST_F(Between, ABodyThatEntersTheViewBetweenTicksIsDrawn) {
  world.camera()->setOrthographic(10);
  engine.spawnBox({-60, 0, 0})->setVelocity({40 * 15, 0, 0});
  engine.tick();
  EXPECT_NEAR(firstX(engine.draw(0.5f)), 0, kTolerance);
}

}  // namespace
}  // namespace tercet::test
