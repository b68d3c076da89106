// Objects 1,000 km from the origin, where floats are 6.25 cm apart.
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

constexpr float kFarStep = 0.0625f;
const Vec3 kFarOut(1e6f, 0, -1e6f);

class FarOut : public WorldFixture {
 protected:
  Ref<WorldObject> solid(const Shape& shape, Vec3 offset) {
    const Ref<WorldObject> made = object();
    made->setShape(shape);
    made->setPosition(kFarOut + offset);
    return made;
  }
};

TEST(FarOutPicture, IsThatAtTheOriginButForItsEdges) {
  Engine engine = Engine::create({.width = 96, .height = 96, .headless = true}).value();
  World& world = engine.world();
  const Ref<Node> scene = world.spawn<Node>();
  const auto addBox = [&](Vec3 position, Color color) {
    const Ref<WorldObject> box = world.spawn();
    box->setRenderer({world.meshes().box(Vec3(6)), world.effects().unlit(), world.materials().color(color)});
    scene->attach(box, position);
  };
  addBox({-2, 0, 0}, {1, 0, 0});
  addBox({2, 1, -4}, {0, 1, 0});
  addBox({0, 0, 60}, {0, 0, 1});
  scene->attach(world.camera(), {5, 6, 20});
  world.camera()->lookAt(Vec3(0));

  const auto shotFrom = [&](Vec3 place) {
    scene->teleport(place);
    engine.tick();
    EXPECT_EQ(engine.draw().visibleObjects, 2U);
    return engine.capture();
  };
  const Image atHome = shotFrom(Vec3(0)), away = shotFrom(kFarOut);
  EXPECT_GT(std::ranges::count(away.pixels, Pixel{255, 0, 0}), 600);
  EXPECT_GT(std::ranges::count(away.pixels, Pixel{0, 255, 0}), 300);
  for (int y = 1; y < 95; ++y) {
    for (int x = 1; x < 95; ++x) {
      bool nearby = false;
      for (int i = 0; i < 9; ++i) nearby |= atHome.at(x + i % 3 - 1, y + i / 3 - 1) == away.at(x, y);
      ASSERT_TRUE(nearby) << x << ", " << y;
    }
  }
}

TEST_F(FarOut, EveryPartitionCullsToTheMetre) {
  world.camera()->setOrthographic(10);
  world.camera()->setPosition(kFarOut + Vec3(0, 0, 20));
  for (int x = -30; x <= 30; x += 4) solid({}, Vec3(x + 2, 0, 0))->setMesh(world.meshes().box());
  for (const auto make : {makeClusterPartition, makeOctree, makeQuadtree}) {
    world.setPartition(make);
    engine.tick();
    EXPECT_EQ(engine.draw().visibleObjects, 5U);
  }
}

TEST_F(FarOut, QueriesAreRightToOneStep) {
  const Ref<WorldObject> ball = solid(Shape::sphere(1), {0, 0, -10}), box = solid(Shape::box(Vec3(2)), {1.5f, 0, -10});
  solid(Shape::box(), {4, 0, -10});
  Collision& collision = world.collision();
  const Hit hit = collision.raycast({kFarOut}).value_or(Hit());
  EXPECT_EQ(hit.object, ball);
  EXPECT_NEAR(hit.distance, 9, kFarStep);
  EXPECT_THAT(hit.normal, isNear(-kForward, 0.01f));
  EXPECT_NEAR(collision.sweep(Shape::sphere(0.25f), {kFarOut}, kForward * 20.0f).value_or(Hit()).distance, 8.75f,
              kFarStep);
  EXPECT_THAT(collision.overlap(Shape::sphere(0.25f), {kFarOut + Vec3(2.5f, 0, -10)}), testing::ElementsAre(box));
  EXPECT_EQ(collision.pairs().size(), 1U);
}

TEST_F(FarOut, BodiesFallStackAndSleep) {
  solid(Shape::box({20, 1, 20}), {0, -0.5f, 0});
  const Ref<WorldObject> lower = solid(Shape::box(), {0, 1, 0}), upper = solid(Shape::box(), {0, 3, 0});
  const Ref<WorldObject> ball = solid(Shape::sphere(), {4, 2, 0});
  for (const Ref<WorldObject>& body : {lower, upper, ball}) body->setMass(1);
  engine.tick(240);
  EXPECT_THAT(lower->position() - kFarOut, isNear(Vec3(0, 0.5f, 0), kFarStep));
  EXPECT_THAT(upper->position() - kFarOut, isNear(Vec3(0, 1.5f, 0), kFarStep));
  EXPECT_THAT(ball->position() - kFarOut, isNear(Vec3(4, 0.5f, 0), kFarStep));
  EXPECT_TRUE(upper->bodyAsleep());
}

TEST_F(FarOut, EachTicksMotionIsRoundedToAStepExceptBelowAParentThatIsThere) {
  const Ref<WorldObject> slow = solid({}, Vec3(0)), fast = solid({}, Vec3(0)), nested = object("", solid({}, Vec3(0)));
  slow->setVelocity(kRight * 1.8f);
  fast->setVelocity(kRight * 30.0f);
  nested->setVelocity(kRight * 1.8f);
  engine.tick(60);
  EXPECT_EQ(slow->worldPosition(), kFarOut);
  EXPECT_EQ(fast->worldPosition(), kFarOut + kRight * 30.0f);
  EXPECT_THAT(nested->worldPosition() - kFarOut, isNear(kRight * 1.8f, kFarStep));
}

}  // namespace
}  // namespace tercet::test
