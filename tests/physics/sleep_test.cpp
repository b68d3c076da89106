#include "physics/yard.h"

namespace tercet::test {
namespace {

// Three boxes asleep on a shelf above the floor, and a bystander asleep elsewhere.
class Sleep : public YardTest {
 protected:
  Sleep() {
    floor();
    for (const float y : {3.0f, 4.0f, 5.0f}) stack.push_back(body<Listener>(Shape::box(), {0, y, 0}));
    run(2);
  }

  int asleep() {
    return static_cast<int>(std::ranges::count_if(stack, [](const auto& box) { return box && box->bodyAsleep(); }));
  }

  Ref<WorldObject> shelf = fixture(Shape::box({3, 1, 3}), {0, 2, 0});
  Ref<WorldObject> bystander = body(Shape::box(), {10, 0.5f, 0});
  std::vector<Ref<Listener>> stack;
};

TEST_F(Sleep, SleepersAndStaticCollidersCostNothing) {
  for (float x = 20; x < 70; ++x) {
    for (float z = 0; z < 20; ++z) fixture(Shape::box(Vec3(0.8f)), {x, 0.4f, z});
    body(Shape::box(Vec3(0.5f)), {x, 1.2f, 0});
  }
  engine.tick(2);
  EXPECT_EQ(world.tickStats().objectsVisited, 3 * 50u);  // each is stepped, and its pose and velocity are sent
  run(2);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
  bystander->wakeBody();
  engine.tick();
  EXPECT_EQ(world.tickStats().objectsVisited, 3u);
}

TEST_F(Sleep, EachDisturbanceWakesTheWholeIslandAndNothingElse) {
  const Ref<Listener> top = stack[2];
  const std::pair<const char*, std::function<void()>> disturbances[] = {
      {"wakeBody", [&] { top->wakeBody(); }},
      {"position",
       [&] {
         top->move({0.01f, 0, 0});
       }},
      {"rotation", [&] { top->rotate(kUp, 0.1f); }},
      {"velocity",
       [&] {
         top->setVelocity({0.1f, 0, 0});
       }},
      {"acceleration", [&] { top->setAcceleration(-kUp); }},
      {"body", [&] { top->setMass(2); }},
      {"shape",
       [&] {
         top->setShape(Shape::box({0.9f, 1, 0.9f}));
       }},
      {"force", [&] { top->addForce(kRight); }},
      {"impulse", [&] { top->addImpulse(kRight * 0.1f); }},
      {"a hit",
       [&] {
         body(Shape::box(Vec3(0.2f)), {0, 5.61f, 0});
       }},
      {"a push",
       [&] {
         fixture(Shape::box(), {1.005f, 3, 0})->move({-0.01f, 0, 0});
       }},
      {"support moved",
       [&] {
         shelf->move({0, -0.005f, 0});
       }},
      {"support changed", [&] { setSurface(shelf, 1); }}};
  for (const auto& [name, disturb] : disturbances) {
    ASSERT_EQ(asleep(), 3) << "before " << name;
    disturb();
    engine.tick();
    EXPECT_EQ(asleep(), 0) << name;
    EXPECT_TRUE(bystander->bodyAsleep()) << name;
    run(3);
  }
}

TEST_F(Sleep, WhatIsNoChangeWakesNothing) {
  stack[0]->setVelocity(Vec3(0));
  stack[0]->setPosition(stack[0]->position());
  stack[0]->setBody(stack[0]->body());
  stack[0]->addForce(Vec3(0));
  stack[0]->attach(world.spawn());
  world.physics().setGravity(world.physics().gravity());
  fixture(Shape::box(), {1.08f, 4, 0})->setVelocity({0, 0, 0.1f});
  engine.tick(5);
  EXPECT_EQ(asleep(), 3);
}

TEST_F(Sleep, ANewGravityWakesEveryBody) {
  world.physics().setGravity(kUp);
  run(1);
  EXPECT_THAT(bystander->velocity(), isNear(kUp));
}

TEST_F(Sleep, SleepersFallWhenTheirSupportIsDestroyed) {
  shelf->destroy();
  run(3);
  EXPECT_NEAR(stack[2]->position().y, 2.5f, 0.01f);
  ASSERT_EQ(asleep(), 3);

  // After physics, and with its slot taken at once by something else.
  const TickId late = world.everyTick([&](float) { stack[0]->destroy(); }, {.late = true});
  engine.tick();
  world.cancel(late);
  fixture(Shape::box(), {50, 0, 0});
  run(3);
  EXPECT_NEAR(stack[2]->position().y, 1.5f, 0.01f);
}

TEST_F(Sleep, SleepersFallWhenTheirSupportJumpsAwayOrStopsBeingSolid) {
  stack[1]->teleport({20, 0.5f, 0});
  run(2);
  EXPECT_NEAR(stack[2]->position().y, 4, 0.01f);
  shelf->setCollider({.shape = shelf->collider().shape, .trigger = true});
  run(2);
  EXPECT_NEAR(stack[2]->position().y, 1.5f, 0.01f);
}

TEST_F(Sleep, ContactsLastThroughSleepAndWaking) {
  for (int round = 0; round < 3; ++round) {
    ASSERT_EQ(asleep(), 3);
    stack[0]->wakeBody();
    run(1);
  }
  EXPECT_EQ(stack[1]->begun.size(), 2u);
  EXPECT_EQ(stack[1]->ended.size(), 0u);
  stack[2]->addImpulse({0, 5, 0});
  engine.tick(2);
  ASSERT_EQ(stack[1]->ended.size(), 1u);
  EXPECT_EQ(stack[1]->ended[0].other, stack[2]);
}

TEST_F(Sleep, ASlowDrifterStaysAwake) {
  const Ref<WorldObject> drifter = body(Shape::sphere(), {0, 20, 0});
  drifter->setBody({.mass = 1, .gravityScale = 0});
  drifter->setVelocity({0.01f, 0, 0});
  run(5);
  EXPECT_NEAR(drifter->position().x, 0.05f, 1e-4f);
}

// Bodies that are spawned, thrown, joined and destroyed by chance, and a character that keys steer among them.
class BusyYard : public Yard {
 public:
  BusyYard(std::uint64_t seed, int threads) : Yard({.seed = seed, .backend = Backend::Null, .threads = threads}) {
    HeightField field{17, 17, std::vector<float>(17 * 17), Vec2(16)};
    for (std::size_t i = 0; i < field.heights.size(); ++i) {
      field.heights[i] =
          0.05f * glm::dot(Vec2(i % 17, i / 17) - 8.0f, Vec2(i % 17, i / 17) - 8.0f) + world.random().unit() * 0.1f;
    }
    fixture(Shape::heightField(field), Vec3(0));
    fixture(Shape::box({3, 0.5f, 0.2f}), {0, 0.6f, 0})->setAngularVelocity(kUp);
    walker_->setPosition({2, 1, 2});
    world.everyTick([this](float) { play(); });
  }

  std::uint64_t hashAfter(
      int ticks, const std::function<void()>& between = [] {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      const Key key = std::array{Key::W, Key::A, Key::S, Key::D, Key::Space}[std::size_t(tick / 20 % 5)];
      if (tick % 20 == 0) engine.send(InputEvent::press(key));
      if (tick % 20 == 15) engine.send(InputEvent::release(key));
      engine.tick();
      between();
    }
    return world.hash();
  }

  std::size_t contacts = 0;

 private:
  void play() {
    Random& random = world.random();
    const Input& input = world.input();
    walker_->walk(Vec3(input.axis(Key::A, Key::D), 0, input.axis(Key::W, Key::S)) * 3.0f);
    if (input.pressed(Key::Space)) walker_->jump();

    Ref<Listener>&one = bodies_[random.below(bodies_.size())], &other = bodies_[random.below(bodies_.size())];
    if (random.chance(0.05f)) {
      if (one) contacts += one->begun.size();
      if (one) one->destroy();
      one = body<Listener>(shapes_[random.below(shapes_.size())], random.between(Vec3(-3, 2, -3), Vec3(3, 4, 3)),
                           random.between(1, 9));
      if (other && other != one && random.chance(0.2f)) {
        const Ref<HingeJoint> hinge = world.spawn<HingeJoint>("", one, other);
        hinge->setBreakImpulse(20);
        one->attach(hinge);
      }
    } else if (one && random.chance(0.05f)) {
      one->addImpulse(random.between(Vec3(-20), Vec3(20)), one->position() + random.between(Vec3(-0.1f), Vec3(0.1f)));
    }
  }

  Ref<Character> walker_ = world.spawn<Character>();
  std::array<Ref<Listener>, 10> bodies_;
  std::array<Shape, 4> shapes_{Shape::box(Vec3(0.6f)), Shape::sphere(0.3f), Shape::capsule(0.2f, 1),
                               boxOfTriangles({0.4f, 0.6f, 0.8f})};
};

TEST(PhysicsDeterminism, TenThousandTicksGiveOneHashWhateverTheThreadsAndTheHeap) {
  BusyYard first(7, 1);
  const std::uint64_t hash = first.hashAfter(10000);
  EXPECT_GT(first.contacts, 1000u);

  Random random(1);
  std::vector<std::vector<char>> litter(500);
  const auto stir = [&] { litter[random.below(500)] = std::vector<char>(random.below(2000), char(0xff)); };
  for (int i = 0; i < 2000; ++i) stir();
  EXPECT_EQ(BusyYard(7, 4).hashAfter(10000, stir), hash);
}

TEST(PhysicsDeterminism, AnotherSeedGivesAnotherHashAndAnotherWorldDisturbsNothing) {
  BusyYard other(8, 1);
  const std::uint64_t hash = BusyYard(7, 1).hashAfter(500);
  EXPECT_NE(BusyYard(8, 1).hashAfter(500), hash);
  EXPECT_EQ(BusyYard(7, 1).hashAfter(500, [&] { other.engine.tick(); }), hash);
}

}  // namespace
}  // namespace tercet::test
