#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using Determinism = WorldFixture;

// Bodies that are made, moved and destroyed by chance.
Engine swarm(std::uint64_t seed, int threads, int count) {
  Engine engine = Engine::create({.seed = seed, .backend = Backend::Null, .threads = threads}).value();
  World& world = engine.world();
  const auto launch = [&world] {
    const Ref<WorldObject> body = world.spawn();
    body->setVelocity(world.random().between(Vec3(-9), Vec3(9)));
    body->setAcceleration(world.random().between(Vec3(-1), Vec3(1)));
    body->setAngularVelocity(world.random().between(Vec3(-3), Vec3(3)));
    return body;
  };
  std::vector<Ref<WorldObject>> bodies(count);
  for (Ref<WorldObject>& body : bodies) body = launch();
  world.everyTick([&world, launch, bodies](float) mutable {
    for (int i = 0; i < 20; ++i) std::exchange(bodies[world.random().below(bodies.size())], launch())->destroy();
  });
  return engine;
}

std::uint64_t hashAfter(Engine engine, int ticks) {
  engine.tick(ticks);
  return engine.world().hash();
}

TEST_F(Determinism, TheSeedDecidesTheHash) {
  const std::uint64_t hash = hashAfter(swarm(7, 1, 100), 30);
  EXPECT_EQ(hashAfter(swarm(7, 1, 100), 30), hash);
  EXPECT_NE(hashAfter(swarm(8, 1, 100), 30), hash);
}

TEST_F(Determinism, TheNumberOfThreadsDoesNot) {
  EXPECT_EQ(hashAfter(swarm(7, 2, 20000), 10), hashAfter(swarm(7, 1, 20000), 10));
}

TEST_F(Determinism, NeitherDrawingNorAnotherWorldDisturbsAWorld) {
  Engine watched = swarm(7, 1, 100), other = swarm(8, 1, 50);
  for (int i = 0; i < 30; ++i) {
    other.tick();
    watched.tick();
    watched.draw(0.5f);
  }
  EXPECT_EQ(watched.world().hash(), hashAfter(swarm(7, 1, 100), 30));
}

TEST_F(Determinism, TheHashChangesWithEachThingThatItCovers) {
  const Ref<WorldObject> a = object(), b = object();
  const std::pair<const char*, std::function<void()>> changes[] = {
      {"tick", [&] { engine.tick(); }},
      {"random state", [&] { world.random().bits(); }},
      {"position", [&] { a->setPosition(kUp); }},
      {"rotation", [&] { a->rotate(kUp, 1); }},
      {"scale", [&] { a->setScale(2); }},
      {"velocity", [&] { a->setVelocity(kUp); }},
      {"acceleration", [&] { a->setAcceleration(kUp); }},
      {"angular velocity", [&] { a->setAngularVelocity(kUp); }},
      {"parent", [&] { b->attach(a); }},
      {"spawning", [&] { object(); }},
      {"destruction", [&] { a->destroy(); }}};
  for (const auto& [what, change] : changes) {
    const std::uint64_t before = world.hash();
    EXPECT_EQ(world.hash(), before);
    change();
    EXPECT_NE(world.hash(), before) << what;
  }
}

TEST_F(Determinism, TwoWorldsShareNoObjects) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // other tests leave worker threads behind
  struct Envoy : Node {
    explicit Envoy(World& abroad) { abroad.spawn("embassy"); }
  };
  Engine other = Engine::create({.backend = Backend::Null}).value();
  const Ref<Envoy> envoy = world.spawn<Envoy>("envoy", other.world());
  EXPECT_EQ(&envoy->world(), &world);
  EXPECT_FALSE(world.find("embassy"));
  EXPECT_FALSE(other.world().find("envoy"));
  const Ref<Node> embassy = other.world().find("embassy");
  EXPECT_NE(embassy, envoy);
  EXPECT_DEATH(envoy->attach(embassy), "in another world");
  EXPECT_DEATH(world.setCamera(other.world().camera()), "from another world");
}

}  // namespace
}  // namespace tercet::test
