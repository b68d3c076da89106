#include <gtest/gtest.h>

#include "animation/models.h"
#include "support/allocations.h"

namespace tercet::test {
namespace {

TEST(AnimationMemory, SteadyTicksAndFramesAllocateNothing) {
  Engine engine = Engine::create({.backend = Backend::Null, .threads = 1}).value();
  World& world = engine.world();
  world.graphics().smoothing = Smoothing::Interpolate;
  const ModelPtr model = world.meshes().createModel(worm({.morphs = 2, .dual = true}));
  std::vector<Ref<WorldObject>> worms(6);
  for (Ref<WorldObject>& one : worms) {
    one = world.spawnModel(model);
    one->animator().bone("joint 5")->attach(world.spawnModel(model));
  }
  const auto playLap = [&] {
    std::size_t posed = 0;
    for (int i = 0; i < 24; ++i) {
      for (const Ref<WorldObject>& one : worms) {
        one->animator().play(i < 12 ? "Linear" : "Cubic", {.fade = 0.1f});
        one->animator().setMorph("1", 0.1f * static_cast<float>(i));
      }
      engine.tick();
      if (i % 4 != 0) posed += engine.draw(0.5f).posedObjects;  // the rest are merged
    }
    return posed;
  };
  for (int lap = 0; lap < 5; ++lap) playLap();
  const std::size_t warm = allocations;
  ASSERT_GT(warm, 0u);
  EXPECT_EQ(playLap(), 18u * 12);
  EXPECT_EQ(allocations - warm, 0u);
}

}  // namespace
}  // namespace tercet::test
