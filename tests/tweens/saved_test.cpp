#include "support/scratch_folder.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

class SavedTimes : public WorldFixture {
 protected:
  ScratchFolder folder;
  std::string file = (folder / "game.save").string();
};

TEST_F(SavedTimes, TimersAndTweensGoOnAlikeFromAnyTick) {
  const Ref<Counter> counter = world.spawn<Counter>();
  const Ref<WorldObject> box = object();
  world.every(0.1f, counter, &Counter::increment);
  world.after(0.2f, counter, "SetValue", 50);
  world.tween(box, "position", Vec3(5), 1, {.ease = Ease::OutBack});
  world.connect(world.tween(box, "position", Vec3(-1), 0.1f, {.delay = 0.15f}), counter, "OnFinished", "Reset");
  world.tween(box, "rotation", axisAngle(kUp, 1), 0.05f, {.laps = kForever, .repeat = Repeat::Yoyo, .relative = true});
  const Ref<Tween> held = world.tween(box, "scale", Vec3(2), 0.1f, {.delay = 0.1f});
  world.after(0.05f, held, "Pause");
  world.after(0.15f, held, "Resume");

  constexpr std::size_t kTicks = 24;
  std::vector<std::uint64_t> hashes;
  for (std::size_t tick = 0; tick < kTicks; ++tick) {
    saveGame(world, file + std::to_string(tick));
    engine.tick();
    hashes.push_back(world.hash());
  }
  ASSERT_EQ(box->position(), Vec3(-1));
  ASSERT_EQ(box->scale(), Vec3(2));
  for (std::size_t from = 0; from < kTicks; ++from) {
    ASSERT_TRUE(loadGame(world, file + std::to_string(from)));
    for (std::size_t tick = from; tick < kTicks; ++tick) {
      engine.tick();
      ASSERT_EQ(world.hash(), hashes[tick]) << "from " << from << " at " << tick;
    }
  }
}

TEST_F(SavedTimes, TheSetUpsFunctionsFollowTheLoadedTimeAndOthersEnd) {
  const auto note = [&](const std::string& what) {
    return [this, what] { log.push_back(what + std::to_string(world.tick())); };
  };
  world.after(0.05f, note("early"));
  world.after(0.15f, note("late"));
  world.every(0.1f, note("every"));
  engine.tick(7);
  saveGame(world, file);
  engine.tick(6);
  world.after(0.05f, note("played"));
  ASSERT_TRUE(loadGame(world, file));
  log.clear();
  engine.tick(11);
  EXPECT_EQ(log, (Log{"late9", "every12", "every18"}));
}

}  // namespace
}  // namespace tercet::test
