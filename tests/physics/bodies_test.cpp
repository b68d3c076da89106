#include <limits>

#include "physics/yard.h"

namespace tercet::test {
namespace {

using Bodies = YardTest;
using BodiesAtRate = YardRateTest;
INSTANTIATE_TEST_SUITE_P(Hertz, BodiesAtRate, testing::Values(15, 60, 144), testing::PrintToStringParamName());

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

TEST_P(BodiesAtRate, FreeFallAgreesWithAnObjectThatHasNoMass) {
  const Ref<WorldObject> plain = world.spawn(), shapeless = world.spawn(), ball = body(Shape::sphere(), Vec3(0), 7);
  plain->setAcceleration({1, -kGravity, 0});
  shapeless->setMass(3);
  for (const Ref<WorldObject>& object : {plain, shapeless, ball}) object->setVelocity({2, 10, -3});
  for (const Ref<WorldObject>& object : {shapeless, ball}) object->setAcceleration({1, 0, 0});
  run(2);
  for (const Ref<WorldObject>& object : {shapeless, ball}) {
    EXPECT_THAT(object->position(), isNear(plain->position(), 2e-4f));
    EXPECT_THAT(object->velocity(), isNear(plain->velocity(), 2e-4f));
    EXPECT_EQ(object->acceleration(), Vec3(1, 0, 0));
  }
  EXPECT_THAT(ball->position(), isNear(Vec3(6, 20 - 2 * kGravity, -6), 1e-3f));
}

TEST_P(BodiesAtRate, AForceActsForOneTick) {
  weightless();
  const Ref<WorldObject> ball = body(Shape::sphere(), Vec3(0), 2);
  ball->setBody({.mass = 2, .angularDamping = 0});
  ball->addForce({10, 0, 0});
  ball->addForce({0, 0, 4}, {0.5f, 0, 0});
  ball->addTorque({1, 0, 0});
  engine.tick(3);
  const float inertia = 0.4f * 2 * 0.25f;
  EXPECT_THAT(ball->velocity(), isNear(Vec3(5, 0, 2) * world.tickSeconds(), 1e-6f));
  EXPECT_THAT(ball->angularVelocity(), isNear(Vec3(1, -2, 0) / inertia * world.tickSeconds(), 1e-5f));
}

TEST_P(BodiesAtRate, DampingTakesItsShareInASecond) {
  const Ref<WorldObject> ball = body(Shape::sphere(), Vec3(0));
  ball->setBody({.mass = 1, .gravityScale = 0, .linearDamping = 0.75f, .angularDamping = 0.5f});
  ball->setVelocity({8, 0, 0});
  ball->setAngularVelocity({0, 2, 0});
  run(1);
  EXPECT_THAT(ball->velocity(), isNear(2, 0, 0));
  EXPECT_THAT(ball->angularVelocity(), isNear(0, 1, 0));
}

TEST_F(Bodies, AnImpulseShowsAtOnce) {
  const Ref<WorldObject> box = body(Shape::box({1, 2, 3}), {5, 0, 0}, 12), plain = world.spawn();
  box->addImpulse({0, 24, 0});
  EXPECT_EQ(box->velocity(), Vec3(0, 2, 0));
  box->addImpulse({0, 0, 12}, {5, 1, 0});
  EXPECT_THAT(box->velocity(), isNear(0, 2, 1));
  EXPECT_THAT(box->angularVelocity(), isNear(12.0f / 13, 0, 0));

  plain->addImpulse(kUp);
  plain->addForce(kUp);
  engine.tick();
  EXPECT_EQ(plain->velocity(), Vec3(0));
}

TEST_F(Bodies, AHullHasTheInertiaOfItsSolid) {
  const std::vector<Vec3> corners = boxCorners({1, 2, 3});
  const Ref<WorldObject> hull = body(Shape::convexHull(corners), Vec3(0), 12);
  hull->addImpulse({0, 0, 12}, {0, 1, 0});
  EXPECT_THAT(hull->angularVelocity(), isNear(12.0f / 13, 0, 0));
}

TEST_F(Bodies, ASpinningBodyTurnsAboutItsCentreOfMass) {
  weightless();
  const Ref<WorldObject> box = body(Shape::box().centeredAt({2, 0, 0}), Vec3(0));
  box->setBody({.mass = 1, .angularDamping = 0});
  box->setAngularVelocity({0, kPi, 0});
  run(1);
  EXPECT_THAT(box->position(), isNear(4, 0, 0));
  EXPECT_THAT(box->rotation(), isNear(axisAngle(kUp, kPi)));
}

TEST_F(Bodies, AnUprightBodyIsNotKnockedOver) {
  floor();
  const Ref<WorldObject> post = body(Shape::capsule(0.2f, 2), {0, 1, 0});
  post->setBody({.mass = 1, .upright = true});
  post->addImpulse({3, 0, 0}, {0, 2, 0});
  run(2);
  EXPECT_EQ(post->rotation(), kNoRotation);
  EXPECT_NEAR(post->position().x, 9 / (2 * 0.6f * kGravity), 0.05f);
}

TEST_F(Bodies, TheTypeFollowsWhatAnObjectDoes) {
  const Ref<WorldObject> box = fixture(Shape::box(), Vec3(0));
  engine.tick();
  EXPECT_EQ(box->bodyType(), BodyType::Static);
  box->move(kUp);
  EXPECT_EQ(box->bodyType(), BodyType::Kinematic);
  engine.tick();
  EXPECT_EQ(box->bodyType(), BodyType::Kinematic);
  engine.tick();
  EXPECT_EQ(box->bodyType(), BodyType::Static);
  box->setVelocity(kRight);
  EXPECT_EQ(box->bodyType(), BodyType::Kinematic);
  box->setMass(1);
  EXPECT_EQ(box->bodyType(), BodyType::Dynamic);
}

TEST_F(Bodies, OneThatLosesItsMassKeepsItsVelocityAndBecomesAnObstacle) {
  const Ref<WorldObject> lower = body(Shape::box(), Vec3(0)), upper = body(Shape::box(), {0, 1.2f, 0});
  run(0.5f);
  lower->setMass(0);
  run(2);
  EXPECT_THAT(lower->velocity(), isNear(0, -kGravity / 2, 0));
  EXPECT_THAT(upper->position() - lower->position(), isNear(kUp, 0.003f));
}

TEST_F(Bodies, MotionIsInTheParentsSpace) {
  for (const Vec3 scale : {Vec3(2), Vec3(1, 2, 3), Vec3(-1, 1, 2)}) {
    const Ref<WorldObject> parent = world.spawn(), plain = world.spawn(), heavy = world.spawn();
    parent->setTransform({{1, 2, 3}, yawPitchRoll(1, 0.5f), scale});
    parent->setVelocity({0, 0, 4});
    parent->setAngularVelocity({0, 0.5f, 0});
    heavy->setBody({.mass = 1, .gravityScale = 0, .angularDamping = 0});
    for (const Ref<WorldObject>& child : {plain, heavy}) {
      parent->attach(child, {1, 0, 0});
      child->setVelocity({1, 2, 0});
      child->setAcceleration({0, 0, 1});
      child->setAngularVelocity(scale == Vec3(2) ? Vec3(1, 0, 0) : Vec3(0));
    }
    run(1);
    EXPECT_THAT(heavy->position(), isNear(plain->position(), 1e-3f));
    EXPECT_THAT(heavy->velocity(), isNear(plain->velocity(), 1e-3f));
    EXPECT_THAT(heavy->rotation(), isNear(plain->rotation(), 1e-3f));
    EXPECT_THAT(heavy->angularVelocity(), isNear(plain->angularVelocity(), 1e-3f));
  }
}

TEST_F(Bodies, GravityAndImpulsesAreTheWorldsOverAChangeOfParent) {
  const Ref<WorldObject> parent = world.spawn(), ball = body(Shape::sphere(), Vec3(0));
  parent->setTransform({{9, 9, 9}, axisAngle(kRight, kPi / 2), Vec3(2)});
  run(0.5f);
  parent->attach(ball, Keep::WorldPose);
  ball->addImpulse({4, 0, 0});
  EXPECT_THAT(ball->velocity(), isNear(2, 0, kGravity / 4));
  run(0.5f);
  EXPECT_THAT(ball->worldPosition(), isNear(Vec3(2, -kGravity / 2, 0), 1e-3f));
  ball->detach();
  EXPECT_THAT(ball->velocity(), isNear(Vec3(4, -kGravity, 0), 1e-3f));
}

TEST_F(Bodies, ABodyBelowAnotherGoesItsOwnWay) {
  floor();
  const Ref<WorldObject> parent = body(Shape::box(), {0, 0.5f, 0}), child = body(Shape::box(), {0, 0.5f, 3});
  parent->attach(child, Keep::WorldPose);
  run(1);
  parent->setVelocity({4, 0, 0});
  engine.tick(5);
  EXPECT_THAT(child->velocity(), isNear(-parent->velocity(), 0.02f));
  run(2);
  EXPECT_GT(parent->position().x, 1);
  EXPECT_THAT(child->worldPosition(), isNear(Vec3(0, 0.5f, 3), 0.002f));
}

TEST_F(Bodies, ABodyBelowThePlatformItRestsOnIsCarriedOnce) {
  const Ref<WorldObject> platform = fixture(Shape::box({4, 1, 4}), Vec3(0)), box = body(Shape::box(), Vec3(0));
  platform->attach(box, kUp);
  platform->setVelocity({3, 1, 0});
  run(2);
  EXPECT_THAT(box->position(), isNear(kUp, 0.003f));
}

TEST_F(Bodies, CollidersBelowABodyAreItsParts) {
  floor();
  const Ref<WorldObject> table = world.spawn();
  table->setPosition({0, 2, 0});
  table->setMass(10);
  std::vector<Ref<WorldObject>> legs;
  for (const Vec3 corner : boxCorners({2, 0.2f, 2})) {  // they overlap in twos
    table->attach(legs.emplace_back(fixture(Shape::box({0.2f, 1, 0.2f}), corner - kUp * 0.4f)));
  }
  run(2);
  EXPECT_THAT(table->position(), isNear(Vec3(0, 1, 0), 0.003f));
  EXPECT_TRUE(table->bodyAsleep());

  for (const Ref<WorldObject>& leg : legs) leg->move({0, 0.25f, 0});
  run(2);
  EXPECT_NEAR(table->position().y, 0.75f, 0.003f);

  table->setShape(Shape::box({2, 0.2f, 2}));
  for (const Ref<WorldObject>& leg : legs) leg->destroy();
  run(2);
  EXPECT_NEAR(table->position().y, 0.1f, 0.003f);
}

TEST_F(Bodies, APartThatIsAttachedOrDetachedWhereItStandsChangesSides) {
  const Ref<WorldObject> shelf = fixture(Shape::box(), Vec3(0)), box = body(Shape::box(), kUp);
  run(1);
  ASSERT_TRUE(box->bodyAsleep());
  box->attach(shelf, Keep::WorldPose);
  run(0.5f);
  EXPECT_NEAR(box->velocity().y, -kGravity / 2, 1e-3f);
  shelf->detach();
  run(1);
  EXPECT_THAT(box->position() - shelf->position(), isNear(kUp, 0.003f));
}

TEST_F(Bodies, WhatIsNotANumberNeitherCrashesNorSpreads) {
  floor();
  const auto pileOn = [&](float x) {
    const Ref<WorldObject> lower = body(Shape::box(), {x, 0.5f, 0});
    return std::pair(lower, body(Shape::box(), {x, 1.5f, 0}));
  };
  const std::function<void(WorldObject&)> spoilers[] = {[](WorldObject& o) { o.setPosition(Vec3(kNan)); },
                                                        [](WorldObject& o) { o.setPosition(Vec3(3e38f)); },
                                                        [](WorldObject& o) { o.setRotation(Quat(kNan, 0, 0, 0)); },
                                                        [](WorldObject& o) { o.setVelocity(Vec3(kNan)); },
                                                        [](WorldObject& o) {
                                                          o.setVelocity({0, 0, 1e18f});
                                                        },
                                                        [](WorldObject& o) { o.setAngularVelocity(Vec3(kNan)); },
                                                        [](WorldObject& o) { o.setAcceleration(Vec3(kNan)); },
                                                        [](WorldObject& o) { o.addImpulse(Vec3(kNan), Vec3(kNan)); },
                                                        [](WorldObject& o) { o.addForce(Vec3(kNan)); },
                                                        [](WorldObject& o) { o.setScale(0); },
                                                        [](WorldObject& o) { o.setScale(kNan); },
                                                        [](WorldObject& o) {
                                                          o.setScale({1, 0, 1});
                                                        }};
  float x = -40;
  for (const auto& spoil : spoilers) {
    const auto [lower, upper] = pileOn(x += 5);
    engine.tick(3);
    spoil(*lower);
    run(1);
    EXPECT_LT(glm::distance(upper->position(), Vec3(x, 1, 0)), 0.6f) << x;
    lower->setTransform({{x, 0.6f, 5}});
    lower->setVelocity(Vec3(0));
    run(0.5f);
    EXPECT_NEAR(lower->position().y, 0.5f, 0.003f) << x;
  }
}

TEST_F(Bodies, BelowAParentScaledToNothingABodyWaits) {
  const Ref<WorldObject> parent = world.spawn(), ball = body(Shape::sphere(), kUp);
  parent->attach(ball);
  parent->setScale(0);
  run(1);
  EXPECT_EQ(ball->position(), kUp);
  parent->setScale(1);
  run(1);
  EXPECT_NEAR(ball->position().y, 1 - kGravity / 2, 1e-3f);
}

TEST_F(Bodies, ABadValueStopsTheProgram) {
  const Ref<WorldObject> crate = world.spawn("crate");
  EXPECT_DEATH(crate->setMass(-1), "/crate.*mass must be finite and at least 0, not -1");
  EXPECT_DEATH(crate->setBody({.mass = 1, .linearDamping = 2}), "linearDamping must be from 0 to 1");
  EXPECT_DEATH(world.physics().setGravity(Vec3(kNan)), "gravity must be finite");
}

TEST_F(Bodies, TheHashCoversTheirVelocities) {
  const Ref<WorldObject> ball = body(Shape::sphere(), Vec3(0));
  const std::uint64_t before = world.hash();
  ball->addImpulse(kUp);
  EXPECT_NE(world.hash(), before);
}

}  // namespace
}  // namespace tercet::test
