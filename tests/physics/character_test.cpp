#include "physics/yard.h"

namespace tercet::test {
namespace {

class Characters : public YardRateTest {
 protected:
  // A block on the ground whose near face is at x.
  Ref<WorldObject> ledge(float x, float height, float z = 0) {
    return fixture(Shape::box({20, height, 4}), {x + 10, height / 2, z});
  }

  void place(Vec3 feet) {
    hero->walk(Vec3(0));
    hero->teleport(feet);
    run(0.4f);
  }

  // Returns whether it was on the ground all the while.
  bool walkFor(float seconds, Vec3 velocity) {
    hero->walk(velocity);
    bool grounded = true;
    for (const double end = world.time() + seconds - 1e-4; world.time() < end; grounded &= hero->onGround())
      engine.tick();
    return grounded;
  }

  Ref<Character> hero = world.spawn<Character>();
};
INSTANTIATE_TEST_SUITE_P(Hertz, Characters, testing::Values(15, 60), testing::PrintToStringParamName());

TEST_P(Characters, ItFallsLandsOnItsFeetAndWalks) {
  const Ref<WorldObject> ground = fixture(flatField(), Vec3(0));
  std::vector<float> landings;
  world.connect(hero, &Character::onLanded, [&](float speed) { landings.push_back(speed); });
  hero->setPosition({0, 5, 0});
  run(0.4f);
  EXPECT_NEAR(hero->position().y, 5 - kGravity * 0.08f, 1e-3f);
  EXPECT_FALSE(hero->onGround());
  run(1);
  EXPECT_EQ(hero->ground(), ground);
  EXPECT_EQ(hero->velocity(), Vec3(0));
  EXPECT_TRUE(walkFor(2, {3, 9, -4}));
  EXPECT_THAT(hero->position(), isNear(Vec3(6, 0, -8), 0.002f));
  EXPECT_THAT(hero->velocity(), isNear(Vec3(3, 0, -4), 0.002f));
  ASSERT_EQ(landings.size(), 1u);
  EXPECT_NEAR(landings[0], 10.2f, 0.5f);
}

TEST_P(Characters, ItJumpsOnlyFromTheGroundAndStopsAtACeiling) {
  floor();
  place(Vec3(0));
  hero->jump();
  run(0.2f);
  hero->jump();
  run(0.2f);
  EXPECT_NEAR(hero->position().y, 2 - kGravity * 0.08f, 0.002f);
  run(1);
  EXPECT_TRUE(hero->onGround());

  fixture(Shape::box({4, 1, 4}), {0, 2.6f, 0});
  hero->jump();
  run(0.2f);
  EXPECT_LT(hero->position().y, 0.3f);
  EXPECT_LT(hero->velocity().y, 0);
}

TEST_P(Characters, ItSlidesAlongAWallAndStopsInACorner) {
  floor();
  fixture(boxOfTriangles({1, 4, 20}), {2.5f, 2, 0});
  fixture(Shape::box({20, 4, 1}), {0, 2, 6}, axisAngle(kUp, 0.4f));
  place(Vec3(0));
  EXPECT_TRUE(walkFor(1, {4, 0, 2}));
  EXPECT_THAT(hero->position(), isNear(Vec3(1.65f, 0, 2), 0.005f));
  EXPECT_THAT(hero->velocity(), isNear(Vec3(0, 0, 2), 0.01f));
  run(2);
  EXPECT_THAT(hero->velocity(), isNear(Vec3(0), 0.01f));
}

TEST_P(Characters, ItClimbsStepsUpToItsHeightAndNoHigher) {
  floor();
  float z = -90;
  for (const float stepHeight : {0.05f, 0.35f, 0.6f}) {
    for (const float speed : {0.5f, 6.0f}) {
      for (const float excess : {-0.01f, 0.02f}) {
        hero->stepHeight = stepHeight;
        ledge(1, stepHeight + excess, z += 6);
        place({0, 0, z});
        EXPECT_TRUE(walkFor(3 / speed, {speed, 0, 0}));
        SCOPED_TRACE(testing::Message() << stepHeight << " " << speed << " " << excess);
        EXPECT_NEAR(hero->position().y, excess < 0 ? stepHeight + excess : 0, 0.002f);
        EXPECT_EQ(hero->position().x > 2.5f, excess < 0);
      }
    }
  }
}

TEST_P(Characters, ItKeepsToStairsUpAndDownAndFallsOffACliff) {
  floor();
  for (float i = 1; i <= 10; ++i) ledge(i * 0.3f, i * 0.2f);
  place({-1, 0, 0});
  EXPECT_TRUE(walkFor(1.2f, {5, 0, 0}));
  EXPECT_THAT(hero->position() * Vec3(0.01f, 1, 1), isNear(Vec3(0.05f, 2, 0), 0.005f));
  EXPECT_TRUE(walkFor(1.2f, {-5, 0, 0}));
  EXPECT_NEAR(hero->position().y, 0, 0.002f);
  place({5, 2, 0});
  EXPECT_FALSE(walkFor(1, {0, 0, 3}));
}

TEST_P(Characters, ItWalksUpAndDownASlopeAndDoesNotCreep) {
  const Ref<WorldObject> hill = slope(40);
  place({0, 0.2f, 0});
  const Vec3 stood = hero->position();
  run(10);
  EXPECT_EQ(hero->position(), stood);
  EXPECT_THAT(hero->groundNormal(), isNear(hill->up()));
  EXPECT_TRUE(walkFor(2, {3, 0, 0}));
  EXPECT_THAT(hero->position() - stood, isNear(Vec3(6, 6 * std::tan(radians(40.0f)), 0), 0.01f));
  EXPECT_TRUE(walkFor(1, {-6, 0, 0}));
  EXPECT_THAT(hero->position(), isNear(stood, 0.01f));
}

TEST_P(Characters, ItSlidesOffASlopeThatIsTooSteep) {
  floor();
  slope(52);
  place({3, 4.2f, 0});
  EXPECT_FALSE(hero->onGround());
  walkFor(3, {4, 0, 0});
  EXPECT_TRUE(hero->onGround());
  EXPECT_NEAR(hero->position().y, 0, 0.002f);
}

TEST_P(Characters, ItStandsInAGutterBetweenSteepSlopes) {
  slope(60);
  slope(-60);
  place({0.1f, 1, 0});
  run(1);
  EXPECT_TRUE(walkFor(1, {0, 0, 2}));
  EXPECT_THAT(hero->position(), isNear(Vec3(0, 0.35f, 2), 0.01f));
}

TEST_P(Characters, ItRidesAPlatformAndKeepsItsSpeedInAJump) {
  const Ref<WorldObject> platform = fixture(Shape::box({4, 1, 4}), {0, -0.5f, 0});
  place(kRight);
  for (const Vec3 velocity : {Vec3(2, 3, 0), Vec3(0, -6, 1), Vec3(5, 0, 0)}) {
    platform->setVelocity(velocity);
    EXPECT_TRUE(walkFor(1, Vec3(0)));
    EXPECT_THAT(hero->position() - platform->position(), isNear(Vec3(1, 0.5f, 0), 0.003f));
    EXPECT_THAT(hero->velocity(), isNear(velocity, 0.01f));
  }
  hero->jump();
  EXPECT_FALSE(walkFor(2, Vec3(0)));
  EXPECT_THAT(hero->position() - platform->position(), isNear(Vec3(1, 0.5f, 0), 0.02f + 5 * world.tickSeconds()));
}

TEST_P(Characters, ItTurnsWithATurningPlatformAlsoAsItsChild) {
  const Ref<WorldObject> platform = fixture(Shape::box({8, 1, 8}), {0, -0.5f, 0});
  place({2, 0, 0});
  platform->setAngularVelocity({0, kPi / 2, 0});
  run(1);
  EXPECT_THAT(hero->position(), isNear(Vec3(0, 0, -2), 0.003f));
  EXPECT_THAT(hero->forward(), isNear(-kRight, 0.003f));
  platform->attach(hero, Keep::WorldPose);
  run(1);
  EXPECT_THAT(hero->worldPosition(), isNear(Vec3(-2, 0, 0), 0.003f));
  EXPECT_THAT(hero->forward(), isNear(-kForward, 0.003f));
}

TEST_P(Characters, AClosingDoorPushesItOut) {
  floor();
  const Ref<WorldObject> door = fixture(Shape::box({0.1f, 3, 3}), {-1, 1.5f, 0});
  place(Vec3(0));
  door->setVelocity({2, 0, 0});
  EXPECT_TRUE(walkFor(1, Vec3(0)));
  EXPECT_THAT(hero->position(), isNear(Vec3(1.4f, 0, 0), 0.003f));
}

TEST_P(Characters, ItPushesLightBodiesAndNotHeavyOnes) {
  floor();
  const Ref<WorldObject> light = body(Shape::box(), {2, 0.5f, 0}, 10), heavy = body(Shape::box(), {2, 0.5f, 5}, 500);
  place(Vec3(0));
  walkFor(3, {2, 0, 0});
  EXPECT_GT(light->position().x, 5.5f);
  EXPECT_NEAR(light->position().x - hero->position().x, 0.85f, 0.2f);
  place({0, 0, 5});
  walkFor(3, {2, 0, 0});
  EXPECT_NEAR(heavy->position().x, 2, 0.01f);
  EXPECT_NEAR(hero->position().x, 1.15f, 0.01f);
}

TEST_P(Characters, ItSetsOffTriggersAndPassesThroughOtherLayers) {
  floor();
  const Ref<Listener> trigger = fixture<Listener>(Shape::box(), {2, 1, 0});
  trigger->setCollider({.shape = Shape::box(), .trigger = true});
  fixture(Shape::box(), {4, 1, 0})->setCollider({.shape = Shape::box(), .mask = 2});
  const Ref<Listener> wall = fixture<Listener>(Shape::box(), {7, 1, 0});
  place(Vec3(0));
  walkFor(3, {3, 0, 0});
  EXPECT_NEAR(hero->position().x, 6.15f, 0.003f);
  EXPECT_EQ(std::pair(trigger->entered, trigger->left), std::pair(1, 1));
  EXPECT_EQ(wall->begun.size(), 1u);
}

TEST_P(Characters, SettingItsVelocityThrowsIt) {
  floor();
  place(Vec3(0));
  hero->setVelocity({3, kGravity, 0});
  run(1);
  EXPECT_THAT(hero->position(), isNear(Vec3(3, kGravity / 2, 0), 0.003f));
  run(2);
  EXPECT_NEAR(hero->position().x, 6.1f, 0.2f);
  EXPECT_EQ(hero->velocity(), Vec3(0));
}

TEST_P(Characters, ItNeverEndsUpInsideRoughGround) {
  Random random(3);
  HeightField field{21, 21, std::vector<float>(21 * 21), Vec2(20)};
  for (float& height : field.heights) height = random.unit();
  fixture(Shape::heightField(field), Vec3(0));
  for (int i = 0; i < 40; ++i) {
    fixture(Shape::box(random.between(Vec3(0.2f), Vec3(2))), random.between(Vec3(-8, 0, -8), Vec3(8, 2, 8)),
            yawPitchRoll(random.unit(), random.unit()));
  }
  place({0, 5, 0});
  float walked = 0;
  for (int round = 0; round < 100; ++round) {
    const Vec3 start = hero->position();
    if (random.chance(0.3f)) hero->jump();
    walkFor(0.2f, random.between(Vec3(-6), Vec3(6)) - start * 0.7f);
    walked += glm::distance(start, hero->position());
    for (const Hit& hit :
         world.collision().penetrations(hero->collider().shape, {hero->position()}, {.ignore = hero})) {
      ASSERT_LT(hit.distance, 0.002f) << round;
    }
  }
  EXPECT_GT(walked, 40);
  EXPECT_GT(hero->position().y, -0.1f);
}

}  // namespace
}  // namespace tercet::test
