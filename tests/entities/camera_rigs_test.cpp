#include "support/world_fixture.h"

namespace tercet::test {
namespace {

class Rigs : public WorldFixture {
 protected:
  void hold(Key key, int ticks) {
    engine.send(InputEvent::press(key));
    engine.tick(ticks);
    engine.send(InputEvent::release(key));
  }
  void drag(Key button, Vec2 pixels) {
    engine.send(InputEvent::mouseMove({0, 0}, pixels));
    hold(button, 1);
  }

  Ref<Camera> camera = world.camera();
};

TEST_F(Rigs, FreeFlyMovesAlongTheCamerasOwnAxesAndTheWorldsUp) {
  world.spawn<FreeFlyRig>();
  camera->setPose(Vec3(0), yawPitchRoll(kPi / 2));
  hold(Key::W, 6);
  EXPECT_THAT(camera->position(), isNear(-1, 0, 0));
  hold(Key::D, 6);
  EXPECT_THAT(camera->position(), isNear(-1, 0, -1));
  engine.send(InputEvent::press(Key::LeftShift));
  hold(Key::E, 6);
  EXPECT_THAT(camera->position(), isNear(-1, 4, -1));
}

TEST_F(Rigs, FreeFlyIsNoFasterDiagonallyButIsWithTheWheel) {
  world.spawn<FreeFlyRig>();
  engine.send(InputEvent::wheel(1));
  engine.send(InputEvent::press(Key::A));
  hold(Key::S, 6);
  EXPECT_NEAR(glm::distance(camera->position(), Vec3(0, 0, 5)), 1.2f, 1e-4);
}

TEST_F(Rigs, FreeFlyLooksAroundOnlyWithItsButtonOrACapturedMouse) {
  world.spawn<FreeFlyRig>();
  drag(Key::MouseLeft, {100, 100});
  EXPECT_EQ(camera->rotation(), kNoRotation);
  drag(Key::MouseRight, {100, 100});
  EXPECT_THAT(camera->rotation(), isNear(yawPitchRoll(-0.3f, -0.3f)));
  world.window().captureMouse = true;
  drag(Key::MouseLeft, {0, -10000});
  EXPECT_THAT(camera->rotation(), isNear(yawPitchRoll(-0.3f, 1.55f)));
}

TEST_F(Rigs, FreeFlyKeepsTheHeadingOfACameraThatLooksStraightDown) {
  world.spawn<FreeFlyRig>();
  camera->setRotation(yawPitchRoll(1, -kPi / 2));
  drag(Key::MouseRight, {0, -100});
  EXPECT_THAT(camera->rotation(), isNear(yawPitchRoll(1, 0.3f - kPi / 2), 1e-3f));
}

TEST_F(Rigs, OrbitCirclesItsCentreAndTheWheelGoesNearer) {
  const Ref<OrbitRig> rig = world.spawn<OrbitRig>();
  rig->center = {1, 2, 3};
  rig->pitch = 0;
  rig->nearest = 2;
  drag(Key::MouseLeft, {-kPi / 2 / rig->radiansPerPixel, 0});
  EXPECT_THAT(camera->position(), isNear(6, 2, 3));
  EXPECT_THAT(camera->forward(), isNear(-kRight));
  engine.send(InputEvent::wheel(100));
  engine.tick();
  EXPECT_THAT(camera->position(), isNear(3, 2, 3));
}

TEST_F(Rigs, OrbitPansSoThatTheCentreStaysUnderThePointer) {
  const Ref<OrbitRig> rig = world.spawn<OrbitRig>();
  for (const Lens& lens : {Lens{}, Lens{true, 10}}) {
    camera->setLens(lens);
    engine.tick();
    const Vec3 grabbed = rig->center;
    drag(Key::MouseMiddle, {30, -20});
    EXPECT_THAT(camera->worldToScreen(grabbed).value_or(Vec2(0)), isNear(Vec2(430, 180), 0.01f));
  }
}

TEST_F(Rigs, ThirdPersonStartsBehindItsTargetAndStaysUpright) {
  for (const float pitch : {0.0f, 0.7f, kPi / 2, -kPi / 2}) {
    const Ref<WorldObject> tank = object();
    tank->setPose({10, 0, 0}, yawPitchRoll(kPi / 2, pitch, pitch == 0 ? 0.5f : 0));
    tank->attach(world.spawn<ThirdPersonRig>("", tank));
    engine.tick();
    EXPECT_THAT(camera->position(), isNear(19, 4, 0)) << pitch;
    EXPECT_THAT(camera->forward(), isNear(glm::normalize(Vec3(-9, -2.5f, 0)))) << pitch;
    EXPECT_THAT(camera->right(), isNear(kForward)) << pitch;
    tank->destroy();
  }
}

TEST_F(Rigs, ThirdPersonLagsBehindAStepButFollowsAJump) {
  const Ref<WorldObject> tank = object();
  world.spawn<ThirdPersonRig>("", tank);
  engine.tick();
  tank->setPosition({10, 0, 0});
  engine.tick(12);
  EXPECT_THAT(camera->position(), isNear(10 * (1 - std::exp(-1.0f)), 4, 9));
  tank->setPosition({100, 0, 0});
  engine.tick();
  EXPECT_THAT(camera->position(), isNear(100, 4, 9));
}

TEST_F(Rigs, ThirdPersonWithNoLagSeesThisTicksMotion) {
  const Ref<WorldObject> tank = object();
  tank->setVelocity({60, 0, 0});
  world.spawn<ThirdPersonRig>("", tank)->lag = 0;
  engine.tick(3);
  EXPECT_THAT(camera->position(), isNear(3, 4, 9));
  tank->destroy();
  engine.tick(3);
  EXPECT_THAT(camera->position(), isNear(3, 4, 9));
}

TEST_F(Rigs, ThirdPersonTurnsTheShortWayRound) {
  const Ref<WorldObject> tank = object();
  tank->setRotation(yawPitchRoll(3));
  world.spawn<ThirdPersonRig>("", tank);
  engine.tick();
  tank->setRotation(yawPitchRoll(-3));
  for (int i = 0; i < 60; ++i) {
    engine.tick();
    ASSERT_LT(camera->position().z, -8.9f);
  }
}

TEST_F(Rigs, ThirdPersonComesInFrontOfAWallAtOnceAndEasesBackOut) {
  const Ref<WorldObject> tank = object(), wall = object(), fence = object();
  tank->setShape(Shape::box({3, 3, 3}));
  wall->setShape(Shape::box({20, 20, 1}).centeredAt({0, 0, 5.5f}));
  fence->setCollider({.shape = Shape::box({20, 20, 1}).centeredAt({0, 0, 3}), .layers = 2});
  const Ref<ThirdPersonRig> rig = world.spawn<ThirdPersonRig>("", tank);
  rig->offset = {0, 1, 10};
  rig->aim = {0, 1, -4};
  engine.tick();
  EXPECT_THAT(camera->position(), isNear(0, 1, 10));

  rig->walls = 1;
  engine.tick();
  EXPECT_THAT(camera->position(), isNear(Vec3(0, 1, 5 - rig->clearance), 1e-3f));
  EXPECT_THAT(camera->forward(), isNear(kForward));

  wall->destroy();
  engine.tick(6);
  EXPECT_GT(camera->position().z, 5);
  EXPECT_LT(camera->position().z, 7);
  engine.tick(240);
  EXPECT_THAT(camera->position(), isNear(Vec3(0, 1, 10), 1e-2f));
}

TEST_F(Rigs, ThirdPersonAlwaysSeesItsTargetAmongPillars) {
  Random random(5);
  for (int i = 0; i < 60; ++i) {
    const Vec3 at = axisAngle(kUp, random.between(0, 2 * kPi)) * Vec3(0, 0, random.between(3, 12));
    object()->setShape(Shape::box({1, random.between(2, 12), 1}).centeredAt(at));
  }
  const Ref<WorldObject> tank = object();
  tank->setAngularVelocity(kUp * 2.0f);
  const Ref<ThirdPersonRig> rig = world.spawn<ThirdPersonRig>("", tank);
  rig->walls = 1;
  for (int i = 0; i < 200; ++i) {
    engine.tick();
    const Vec3 way = camera->position() - rig->aim;
    ASSERT_FALSE(world.collision().raycast({rig->aim, way}, glm::length(way))) << "tick " << i;
  }
}

TEST_F(Rigs, AtRestSendNothing) {
  const Ref<WorldObject> tank = object();
  tank->setPose({1.1f, 2.3f, 3.7f}, yawPitchRoll(1));
  world.spawn<FreeFlyRig>();
  world.spawn<OrbitRig>()->camera = world.spawn<Camera>();
  world.spawn<ThirdPersonRig>("", tank)->camera = world.spawn<Camera>();
  engine.tick(2);
  EXPECT_EQ(world.tickStats().objectRecords, 0U);
}

TEST_F(Rigs, StopWhenAsleepOrDestroyed) {
  world.spawn<OrbitRig>()->setAwake(false);
  world.spawn<OrbitRig>()->destroy();
  engine.tick();
  EXPECT_EQ(camera->position(), Vec3(0, 0, 5));
}

TEST_F(Rigs, DoNotTakeOverTheWorldsCameraWhenTheirOwnIsDestroyed) {
  const Ref<OrbitRig> rig = world.spawn<OrbitRig>();
  rig->camera = world.spawn<Camera>();
  engine.tick();
  EXPECT_NEAR(glm::length(rig->camera->position()), 5, 1e-4);
  rig->camera->destroy();
  engine.tick();
  EXPECT_EQ(camera->position(), Vec3(0, 0, 5));
}

}  // namespace
}  // namespace tercet::test
