#include <map>
#include <memory>

#include "support/world_fixture.h"
#include "world/tweens/due_heap.h"

namespace tercet::test {
namespace {

class Timers : public WorldFixture {
 protected:
  std::function<void()> note(const std::string& what) {
    return [this, what] { log.push_back(what + std::to_string(world.tick())); };
  }
};

TEST_F(Timers, FunctionsComeAtTheirTicksInTheOrderOfAsking) {
  engine.tick();
  world.after(0.1f, note("a"));
  const TimerId repeated = world.every(0.05f, note("b"));
  world.after(0.1f, note("c"));
  world.after(0, note("d"));
  engine.tick(7);
  EXPECT_NEAR(world.timeLeft(repeated), 2.0 / 60, 1e-6);
  world.cancel(repeated);
  engine.tick(10);
  EXPECT_EQ(log, (Log{"d2", "b4", "a7", "b7", "c7"}));
  EXPECT_EQ(world.timeLeft(repeated), 0);
}

TEST_F(Timers, AFunctionMayCancelItselfAndAddOthers) {
  engine.tick();
  const auto held = std::make_shared<int>();
  TimerId self{};
  const TimerId old = world.after(0, [] {});
  self = world.every(0, [&, held] {
    if (++*held < 3) return;
    world.cancel(self);
    for (int i = 0; i < 100; ++i) world.after(0, [held] { ++*held; });
    world.cancel(old);
    world.cancel(self);
    world.cancel(TimerId{});
  });
  engine.tick(9);
  EXPECT_EQ(*held, 103);
  EXPECT_EQ(held.use_count(), 1);
}

TEST_F(Timers, AFunctionEndsWithItsOwnerAndSurvivesAnException) {
  const Ref<WorldObject> owner = object();
  world.every(0.05f, note("owned"), {.owner = owner});
  world.every(0.1f, [&] {
    note("threw")();
    throw std::runtime_error("oh");
  });
  engine.tick(4);
  owner->destroy();
  EXPECT_THROW(engine.tick(9), std::runtime_error);
  EXPECT_THROW(engine.tick(9), std::runtime_error);
  EXPECT_EQ(log, (Log{"owned3", "threw6", "threw12"}));
}

TEST_F(Timers, AnInputIsCalledByATimerThatThenGoes) {
  const Ref<Counter> counter = world.spawn<Counter>();
  const Ref<Timer> once = world.after(0.5f, counter, "Add", 100);
  const Ref<Timer> again = world.every(0.25f, counter.get(), &Counter::increment);
  world.cancel(world.after(0.1f, counter, &Counter::decrement));
  EXPECT_EQ(world.connections(again).at(0).input, "Increment");
  engine.tick(29);
  EXPECT_EQ(counter->value, 1);
  EXPECT_NEAR(once->timeLeft(), 1.0 / 60, 1e-6);
  engine.tick();
  EXPECT_EQ(counter->value, 102);
  EXPECT_FALSE(once);
  world.cancel(once);
  counter->destroy();
  engine.tick(15);
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
}

TEST_F(Timers, OneForAnObjectThatHasJustBeenDestroyedDoesNothing) {
  const Ref<Counter> counter = world.spawn<Counter>();
  counter->destroy();
  world.every(1, counter, &Counter::increment);
  world.every(1, counter, "Increment");
  world.tween(counter, "value", 3, 1);
  engine.tick();
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
}

TEST_F(Timers, TheyStandStillWhileTheWorldIsPaused) {
  world.after(0.05f, note("a"));
  engine.tick(2);
  world.setPaused(true);
  engine.tick(9);
  EXPECT_TRUE(log.empty());
  world.setPaused(false);
  engine.tick();
  EXPECT_EQ(log, Log{"a3"});
}

TEST_F(Timers, WaitingCostsATickNothing) {
  for (int i = 0; i < 100; ++i) {
    const Ref<WorldObject> crate = object();
    world.after(10, crate, "Kill");
    world.tween(crate, "position", Vec3(1), 1, {.delay = 20});
  }
  engine.tick(3);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
  engine.tick(1200);
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
}

TEST(DueHeap, AgreesWithASortedMap) {
  Random random(5);
  detail::DueHeap heap;
  std::map<std::uint32_t, std::uint64_t> due;
  const auto below = [&](float limit) { return static_cast<std::uint32_t>(random.between(0.0f, limit)); };
  for (std::uint64_t tick = 0; tick < 500; ++tick) {
    for (int change = 0; change < 10; ++change) {
      const std::uint32_t id = below(300);
      change < 7 ? heap.set(id, due[id] = tick + below(40), id) : (due.erase(id), heap.remove(id));
    }
    for (const auto& [id, at] : std::map(due)) {
      if (at > tick) continue;
      ASSERT_EQ(heap.takeDue(tick), id);
      due.erase(id);
    }
    ASSERT_FALSE(heap.takeDue(tick));
  }
}

}  // namespace
}  // namespace tercet::test
