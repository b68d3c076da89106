#include <gtest/gtest.h>
#include <tercet/tercet.h>

#include "support/allocations.h"

namespace tercet::test {
namespace {

TEST(TimeMemory, SteadyTimersTweensAndActionsAllocateNothing) {
  Engine engine = Engine::create({.backend = Backend::Null, .threads = 1}).value();
  World& world = engine.world();
  const Ref<Counter> counter = world.spawn<Counter>();
  world.actions().addVector("a_name_too_long_for_a_short_string", {kWasd, kLeftStick});
  world.every(0.05f, counter, &Counter::increment);
  world.every(0.05f, [&] { counter->value += world.actions().vector("a_name_too_long_for_a_short_string").y > 0; });
  for (const char* property : {"position", "scale"}) world.tween(counter, property, Vec3(2), 0.1f, {.laps = kForever});
  engine.send(InputEvent::tilt(Stick::Left, {0, 1}));
  engine.tick(30);
  const std::size_t warm = allocations;
  engine.tick(30);
  EXPECT_EQ(allocations - warm, 0u);
  EXPECT_EQ(counter->value, 40);
}

}  // namespace
}  // namespace tercet::test
