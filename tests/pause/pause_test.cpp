#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;

class Pause : public WorldFixture {};

// Something of each kind that takes time.
void setGoing(World& world) {
  world.spawn("drifter")->setVelocity({1, 0, 0});
  const Ref<WorldObject> ball = world.spawn("ball");
  ball->setShape(Shape::sphere());
  ball->setMass(1);
  world.tween(world.spawn("slider"), "position", Vec3(0, 5, 0), 1);
  world.after(0.3f, world.spawn("timed"), "Kill");
  EXPECT_TRUE(world.send(world.spawn("delayed"), "Hide", {}, {.delay = 0.3f}));
  world.everyTick([&world](float) { world.random().bits(); });
}

TEST_F(Pause, LeavesNoTraceOnPlay) {
  Engine unbroken = Engine::create({.width = 800, .height = 400, .backend = Backend::Null}).value();
  setGoing(unbroken.world());
  setGoing(world);
  unbroken.tick(10);
  engine.tick(10);

  world.setPaused(true);
  engine.tick(100);
  EXPECT_EQ(world.tick(), 10U);
  EXPECT_EQ(world.hash(), unbroken.world().hash());

  world.setPaused(false);
  for (int i = 0; i < 30; ++i) {
    engine.tick();
    unbroken.tick();
    ASSERT_EQ(world.hash(), unbroken.world().hash()) << i;
  }
  EXPECT_FALSE(world.find("timed"));
  EXPECT_FALSE(world.find("delayed")->visible());
}

TEST_F(Pause, BeginsAndEndsWithTheNextTick) {
  probe("first")->whenUpdated = [&] { world.setPaused(true); };
  probe("second");
  EXPECT_THAT(tickLog(), ElementsAre("update first", "update second"));
  EXPECT_THAT(tickLog(), ElementsAre());
  world.everyTick([&](float) { world.setPaused(false); }, {.whilePaused = true});
  EXPECT_THAT(tickLog(), ElementsAre());
  EXPECT_THAT(tickLog(), ElementsAre("update first", "update second"));
}

TEST_F(Pause, InputDeliveriesAndDestructionGoOn) {
  const Ref<WorldObject> victim = object();
  world.everyTick(
      [&](float) {
        if (world.input().pressed(Key::K)) {
          EXPECT_TRUE(world.send(victim, "Kill"));
        }
      },
      {.whilePaused = true});
  world.setPaused(true);
  engine.tick(3);
  EXPECT_TRUE(victim);
  engine.send(InputEvent::press(Key::K));
  engine.tick();
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
}

TEST(PausedPicture, IsNotCarriedOnBetweenTicks) {
  Engine engine = Engine::create({.width = 64, .height = 64, .headless = true}).value();
  World& world = engine.world();
  const Ref<WorldObject> box = world.spawn();
  box->setMesh(world.meshes().box());
  box->setVelocity({30, 0, 0});
  const auto pictureAt = [&](float ticksSince) {
    engine.draw(ticksSince);
    return engine.capture().pixels;
  };
  engine.tick(2);
  const std::vector<Pixel> atTheTick = pictureAt(0);
  EXPECT_FALSE(pictureAt(0.9f) == atTheTick);
  world.setPaused(true);
  engine.tick(2);
  EXPECT_TRUE(pictureAt(0.9f) == atTheTick);
}

}  // namespace
}  // namespace tercet::test
