#include "physics/yard.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using Joints = YardTest;
using JointsAtRate = YardRateTest;
INSTANTIATE_TEST_SUITE_P(Hertz, JointsAtRate, testing::Values(15, 60), testing::PrintToStringParamName());

// It hangs from the Y axis, and reaches along +X.
struct Door {
  explicit Door(Yard& yard, Ref<Spatial> frame = {})
      : leaf(yard.body(Shape::box({1, 2, 0.1f}), {0.5f, 0, 0}, 30)),
        hinge(yard.world.spawn<HingeJoint>("", leaf, frame)) {}

  Ref<WorldObject> leaf;
  Ref<HingeJoint> hinge;
};

TEST_P(JointsAtRate, AMotorTurnsADoorAboutItsHinge) {
  const Door door(*this);
  door.hinge->setMotor(0.5f, 1000);
  run(2);
  EXPECT_NEAR(door.hinge->angle(), 1, 0.02f);
  EXPECT_THAT(door.leaf->angularVelocity(), isNear(Vec3(0, 0.5f, 0), 0.005f));
  EXPECT_THAT(door.leaf->position(), isNear(axisAngle(kUp, door.hinge->angle()) * Vec3(0.5f, 0, 0), 0.002f));
  run(6);
  EXPECT_NEAR(door.hinge->angle(), 4 - 2 * kPi, 0.03f);
}

TEST_P(JointsAtRate, AMotorGivesNoMoreThanItsTorque) {
  const Door door(*this);
  door.leaf->setBody({.mass = 30, .angularDamping = 0});
  door.hinge->setMotor(-50, 5);
  run(1);
  EXPECT_NEAR(door.leaf->angularVelocity().y, -5 / (30 * (1.01f / 12 + 0.25f)), 0.01f);
}

TEST_F(Joints, ASlowMotorDoesNotFallAsleep) {
  const Door door(*this);
  door.hinge->setMotor(0.005f, 1000);
  run(4);
  EXPECT_NEAR(door.hinge->angle(), 0.02f, 0.003f);
}

TEST_P(JointsAtRate, LimitsStopADoorAndItSleepsThere) {
  const Door door(*this);
  door.hinge->setLimits(-0.3f, 1.2f);
  door.leaf->addImpulse({0, 0, -100}, {1, 0, 0});
  float most = 0;
  world.everyTick([&](float) { most = std::max(most, door.hinge->angle()); });
  run(2);
  EXPECT_NEAR(most, 1.2f, 0.01f);
  door.hinge->setMotor(-2, 100);
  run(3);
  EXPECT_NEAR(door.hinge->angle(), -0.3f, 0.01f);
  EXPECT_TRUE(door.leaf->bodyAsleep());
}

TEST_P(JointsAtRate, APendulumSwingsAboutTheJointsOwnAxisInItsTime) {
  const Ref<WorldObject> bob = body(Shape::sphere(0.05f), Vec3(3, 4, 5) + axisAngle(kRight, 0.2f) * -kUp);
  const Ref<HingeJoint> hinge = world.spawn<HingeJoint>("", bob);
  hinge->setPose({3, 4, 5}, axisAngle(kForward, kPi / 2));
  run(1);  // half of 2 pi sqrt(1 / g)
  EXPECT_NEAR(hinge->angle(), -0.4f, 0.01f);
  EXPECT_NEAR(glm::distance(bob->position(), hinge->position()), 1, 0.002f);
}

TEST_P(JointsAtRate, AChainHoldsTogether) {
  Ref<WorldObject> last;
  for (float x = 0; x < 8; ++x) {
    const Ref<WorldObject> link = body(Shape::box({1, 0.2f, 0.2f}), {x + 0.5f, 0, 0});
    link->setBody({.mass = 1, .linearDamping = 0.7f});
    world.spawn<HingeJoint>("", link, std::exchange(last, link))->setPose({x, 0, 0}, axisAngle(kRight, kPi / 2));
  }
  run(20);
  EXPECT_THAT(last->position(), isNear(Vec3(0, -7.5f, 0), 0.03f));
  EXPECT_TRUE(last->bodyAsleep());
}

TEST_F(Joints, FixedBodiesMoveAsOneAndTheJointGoesAlong) {
  weightless();
  const Ref<WorldObject> a = body(Shape::box(), Vec3(0)), b = body(Shape::box(), {2, 0, 0}, 3);
  const Ref<FixedJoint> joint = world.spawn<FixedJoint>("", a, b);
  joint->setPosition(kRight);
  a->addImpulse({0, 4, 0});
  run(2);
  EXPECT_THAT(a->velocity() + 3.0f * b->velocity(), isNear(Vec3(0, 4, 0), 1e-3f));
  EXPECT_THAT(b->rotation(), isNear(a->rotation(), 0.005f));
  EXPECT_THAT(b->position(), isNear(a->position() + a->right() * 2.0f, 0.005f));
  EXPECT_THAT(joint->position(), isNear(a->position() + a->right(), 0.005f));
}

TEST_P(JointsAtRate, AnObjectWithoutMassTakesWhatIsJoinedToItAlong) {
  const Ref<WorldObject> crane = world.spawn(), load = body(Shape::box(), {2, 0, 0}, 50);
  const Ref<Node> hook = world.spawn<Node>();
  crane->attach(hook, kRight);
  hook->attach(world.spawn<FixedJoint>("", load, hook));
  run(1);
  ASSERT_TRUE(load->bodyAsleep());
  crane->setVelocity(kUp);
  crane->setAngularVelocity({0, kPi / 4, 0});
  run(2);
  EXPECT_THAT(load->position(), isNear(Vec3(0, 2, -2), 0.01f));
  crane->setVelocity(Vec3(0));
  crane->setAngularVelocity(Vec3(0));
  run(2);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
}

TEST_F(Joints, AnEndBelowABodyStandsForIt) {
  weightless();
  const Ref<WorldObject> car = body(Shape::box(), Vec3(0)), trailer = body(Shape::box(), {3, 0, 0});
  const Ref<Node> hitch = world.spawn<Node>();
  car->attach(hitch, kRight);
  world.spawn<FixedJoint>("", trailer, hitch);
  trailer->addImpulse({2, 0, 0});
  run(1);
  EXPECT_THAT(car->velocity(), isNear(kRight, 0.002f));
}

TEST_F(Joints, JoinedBodiesCollideOnlyIfAsked) {
  const Ref<WorldObject> post = fixture(Shape::box({0.2f, 2, 0.2f}), {0, 0, -0.7f});
  const Door door(*this, post);
  door.hinge->setMotor(1, 50);
  run(2.5f);
  EXPECT_GT(door.hinge->angle(), 2.2f);
  door.hinge->setEndsCollide(true);
  door.hinge->setMotor(-1, 50);
  run(3);
  EXPECT_NEAR(door.hinge->angle(), 1.82f, 0.03f);
}

TEST_P(JointsAtRate, AJointBreaksPastItsImpulseAndSaysSoOnce) {
  const Ref<WorldObject> weight = body(Shape::box(), Vec3(0), 6);
  const Ref<FixedJoint> joint = world.spawn<FixedJoint>("", weight);
  joint->setBreakImpulse(5);
  int breaks = 0;
  world.connect(joint, &Joint::onBreak, [&] { ++breaks; });
  weight->addImpulse({0, -3.5f, 0});
  run(1);
  EXPECT_FALSE(joint->broken());
  weight->addImpulse({0, -4.5f, 0});
  run(1);
  EXPECT_TRUE(joint->broken());
  EXPECT_EQ(breaks, 1);
  EXPECT_LT(weight->position().y, -4);

  joint->setBreakImpulse(0);
  joint->setPosition(weight->position());
  joint->join(weight);
  run(1);
  EXPECT_THAT(weight->velocity(), isNear(0, 0, 0));
}

TEST_F(Joints, DestroyingTheJointOrEitherEndLetsGo) {
  for (int victim = 0; victim < 6; ++victim) {
    const Ref<WorldObject> upper = body(Shape::box(), Vec3(0)), lower = body(Shape::box(), {0, -2, 0});
    const Ref<FixedJoint> hanger = world.spawn<FixedJoint>("", upper),
                          joint = world.spawn<FixedJoint>("", lower, upper);
    run(1);
    ASSERT_TRUE(lower->bodyAsleep());
    const Ref<Spatial> doomed = std::array<Ref<Spatial>, 3>{joint, upper, lower}[std::size_t(victim % 3)];
    world.everyTick([&](float) { doomed->destroy(); }, {.owner = doomed, .late = victim >= 3});
    run(1);
    if (lower) {
      EXPECT_LT(lower->position().y, -6) << victim;
    }
    if (upper) {
      EXPECT_THAT(upper->position(), isNear(Vec3(0), 0.002f)) << victim;
    }
    EXPECT_TRUE(!joint || joint->broken());
    for (const Ref<Spatial>& object : std::array<Ref<Spatial>, 4>{upper, lower, hanger, joint}) {
      if (object) object->destroy();
    }
  }
}

TEST_F(Joints, AHingeThatIsSavedHalfOpenKeepsItsAngleAndLimits) {
  const Door door(*this);
  door.leaf->setName("leaf");
  door.hinge->setName("hinge");
  door.hinge->setLimits(0, 1.5f);
  door.hinge->setMotor(1, 1000);
  run(1);
  const ScratchFolder folder;
  const std::string file = (folder.path() / "door.json").string();
  ASSERT_TRUE(saveLevel(world, file));

  Yard other;
  ASSERT_TRUE(loadLevel(other.world, file));
  const Ref<HingeJoint> hinge = other.world.find<HingeJoint>("hinge");
  EXPECT_NEAR(hinge->angle(), door.hinge->angle(), 1e-5f);
  other.run(2);
  EXPECT_NEAR(hinge->angle(), 1.5f, 0.01f);
  EXPECT_THAT(other.world.find("leaf")->position(), isNear(axisAngle(kUp, 1.5f) * Vec3(0.5f, 0, 0), 0.01f));
}

TEST_F(Joints, AJointWaitsWhileNeitherEndHasMass) {
  const Door door(*this);
  door.hinge->setMotor(1, 1000);
  run(0.5f);
  door.leaf->setMass(0);
  door.leaf->setVelocity(Vec3(0));
  door.leaf->setAngularVelocity(Vec3(0));
  run(1);
  door.leaf->setMass(5);
  run(0.5f);
  EXPECT_NEAR(door.hinge->angle(), 1, 0.03f);
  EXPECT_NEAR(glm::length(door.leaf->position()), 0.5f, 0.002f);
}

}  // namespace
}  // namespace tercet::test
