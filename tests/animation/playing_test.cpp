#include "animation/arm_fixture.h"

namespace tercet::test {
namespace {

using Playing = ArmFixture;
using testing::ElementsAre;

TEST_F(Playing, ALoopingClipCostsTheTickNothing) {
  EXPECT_EQ(world.objectCount(), kRootAndCamera + 1);
  animator().play("Slide");
  engine.tick();
  for (int i = 0; i < 149; ++i) {
    animator().play("slide");  // which it is doing already
    engine.tick();
    ASSERT_EQ(world.tickStats().objectsVisited + world.tickStats().objectRecords, 0u);
  }
  EXPECT_THAT(hand(), isNear(2.5f, 0, 0));
  EXPECT_TRUE(log.empty());
}

TEST_F(Playing, AClipThatEndsSaysSoOnceInThatTickAndHoldsItsPose) {
  animator().play("Slide", {.loop = false, .speed = 4});
  engine.tick(29);
  EXPECT_TRUE(log.empty());
  EXPECT_TRUE(animator().playing());
  EXPECT_THAT(tickLog(), ElementsAre("Slide"));
  animator().setSpeed(2);
  engine.tick(100);
  EXPECT_EQ(log.size(), 1u);
  EXPECT_FALSE(animator().playing());
  EXPECT_THAT(hand(), isNear(4, 0, 0));

  animator().setSpeed(-2);
  engine.tick(59);
  EXPECT_THAT(tickLog(), ElementsAre("Slide"));
  EXPECT_EQ(animator().time(), 0);
}

TEST_F(Playing, AClipThatIsReplacedOrDestroyedNeverEnds) {
  animator().play("Lift", {.loop = false});
  engine.tick(30);
  animator().play("Slide", {.loop = false, .fade = 1});
  engine.tick(100);
  robot->destroy();
  engine.tick(100);
  EXPECT_TRUE(log.empty());
}

TEST_F(Playing, BackwardsStartsAtTheEndAndWraps) {
  animator().play("Slide", {.speed = -1});
  EXPECT_EQ(animator().time(), 2);
  engine.tick(150);
  EXPECT_NEAR(animator().time(), 1.5f, 1e-6f);
  animator().seek(-0.25f);
  EXPECT_THAT(hand(), isNear(3.75f, 0, 0));
}

TEST_F(Playing, APauseHoldsTheClipItsFadeAndItsEnd) {
  animator().play("Slide", {.loop = false, .fade = 1});
  engine.tick(30);
  animator().pause();
  engine.tick(500);
  EXPECT_THAT(hand(), isNear(2.25f, 0, 0));
  animator().resume();
  engine.tick(89);
  EXPECT_TRUE(log.empty());
  EXPECT_THAT(tickLog(), ElementsAre("Slide"));
}

TEST_F(Playing, AFadeThatIsInterruptedGoesOnBeneathTheNext) {
  animator().play("Slide");
  animator().play("Lift", {.fade = 1});
  engine.tick(30);
  EXPECT_THAT(hand(), isNear(2.25f, 1, 0));
  animator().stop(0.5f);
  EXPECT_THAT(hand(), isNear(2.25f, 1, 0));
  engine.tick(15);
  EXPECT_THAT(hand(), isNear(2 + 0.75f / 8, 0.75f, 0));
  engine.tick(15);
  EXPECT_THAT(hand(), isNear(2, 0, 0));
  EXPECT_EQ(animator().clip(), "");
  engine.tick(20);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
}

TEST_F(Playing, ChangingItsMindInEveryTickNeverJumps) {
  for (int i = 0; i < 100; ++i) {
    const Vec3 before = hand();
    animator().play(i % 2 == 0 ? "Lift" : "Slide", {.fade = 0.5f});
    engine.tick();
    ASSERT_LT(glm::distance(hand(), before), 0.35f) << i;
  }
}

TEST_F(Playing, AllClipsPlayAtOnceAndAnyByItsNumber) {
  animator().play("*", {.from = 0.25f});
  EXPECT_THAT(hand(), isNear(0, 4, 0));
  EXPECT_EQ(animator().duration(), 2);
  animator().play("1");
  EXPECT_EQ(animator().clip(), "Lift");
}

TEST_F(Playing, NamesThatAreEmptyOrTakenBecomeNumbers) {
  ModelContents contents = arm();
  contents.animations[0].name = "";
  contents.animations[1].name = contents.animations[2].name = "0";
  const auto names = world.meshes().createModel(contents)->animated();
  EXPECT_THAT(std::vector(names->clipNames().begin(), names->clipNames().end()), ElementsAre("00", "0", "2"));
}

TEST_F(Playing, AWrongNameWarnsOnceWithTheNearest) {
  animator().play("Lift");
  testing::internal::CaptureStderr();
  EXPECT_FALSE(animator().play("Slid"));
  EXPECT_FALSE(animator().play("Slid"));
  EXPECT_EQ(animator().bone("hnad"), animator().bone("hnad"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "warning: \"arm\" (object) has no clip \"Slid\". Did you mean \"Slide\"? Its clips: Slide, Lift, Spin.\n"
            "warning: \"arm\" (object) has no bone \"hnad\". Did you mean \"hand\"? Its bones: arm, hand.\n");
  EXPECT_EQ(animator().clip(), "Lift");
}

TEST_F(Playing, AMorphWeightHoldsUntilItIsCleared) {
  EXPECT_TRUE(animator().setMorph("wide", 3));
  EXPECT_EQ(animator().worldBounds().max.x, 5.5f);
  animator().clearMorph("wide");
  EXPECT_EQ(animator().morph("wide"), 0);
}

TEST_F(Playing, TheWholeModelAsAStaticMeshBecomesAnimated) {
  robot->setMesh(model->merged());
  EXPECT_TRUE(animator().play("Lift"));
  EXPECT_EQ(robot->mesh(), model->animated());
}

TEST_F(Playing, AnotherMeshGoesOnWithTheClipOfTheSameName) {
  animator().play("Slide", {.from = 1});
  ModelContents other = arm();
  std::swap(other.animations[0], other.animations[2]);
  robot->setMesh(world.meshes().createModel(other)->animated());
  EXPECT_THAT(hand(), isNear(3, 0, 0));
  robot->setMesh(world.meshes().box());
  EXPECT_EQ(animator().clip(), "");
}

TEST(AnimationHash, FollowsTheClipItsTimeItsFadeAndTheWeights) {
  const auto hashOf = [](const PlayOptions& options, float weight, bool drawn) {
    Engine engine = Engine::create({.backend = Backend::Null}).value();
    const Ref<WorldObject> robot = engine.world().spawnModel(engine.world().meshes().createModel(arm()));
    robot->animator().play("Spin", options);
    robot->animator().setMorph("wide", weight);
    for (int i = 0; i < 10; ++i) {
      engine.tick();
      if (drawn) engine.draw(0.5f);
    }
    return engine.world().hash();
  };
  const std::uint64_t plain = hashOf({}, 0, false);
  EXPECT_EQ(hashOf({}, 0, true), plain);
  EXPECT_NE(hashOf({.from = 0.1f}, 0, false), plain);
  EXPECT_NE(hashOf({.fade = 1}, 0, false), plain);
  EXPECT_NE(hashOf({}, 1, false), plain);
}

}  // namespace
}  // namespace tercet::test
