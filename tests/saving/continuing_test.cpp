// A loaded game goes on as the saved one did.
#include <fmt/core.h>

#include "saving/skirmish.h"

namespace tercet::test {
namespace {

using Continuing = Saving;

TEST_F(Continuing, MatchesTheUninterruptedGameTickForTickFromAnyTick) {
  constexpr std::uint64_t kEvery = 23, kLast = 230, kCompared = 45;
  const auto fileAt = [&](std::uint64_t tick) { return (folder / fmt::format("{}.save", tick)).string(); };
  setUpSkirmish(world);
  std::vector<std::uint64_t> hashes;
  for (; world.tick() <= kLast + kCompared; engine.tick()) {
    hashes.push_back(world.hash());
    if (world.tick() % kEvery == 0) saveGame(world, fileAt(world.tick()));
  }
  EXPECT_LT(world.findAll<Gunner>().size(), 5u);
  EXPECT_GT(world.find<Counter>("entries")->value % 10000, 100);

  // One world takes them all, so each load also has another game's leftovers to be rid of.
  setUpSkirmish(other);
  for (std::uint64_t from = kLast; from <= kLast; from -= kEvery) {
    ASSERT_TRUE(loadGame(other, fileAt(from)));
    for (std::uint64_t tick = from; tick <= from + kCompared; ++tick, otherEngine.tick())
      ASSERT_EQ(other.hash(), hashes[tick]) << "tick " << tick << " after loading " << from;
  }
}

TEST_F(Continuing, SavingChangesNothing) {
  setUpSkirmish(world);
  setUpSkirmish(other);
  for (int i = 0; i < 12; ++i) {
    saveGame(world, file);
    engine.tick(7);
    otherEngine.tick(7);
    ASSERT_EQ(world.hash(), other.hash()) << world.tick();
  }
}

TEST_F(Continuing, AGameThatIsSavedAndLoadedOverAndOverStaysTheSameAndDoesNotGrow) {
  setUpSkirmish(world);
  setUpSkirmish(other);
  for (int i = 0; i < 15; ++i) {
    saveGame(world, file);
    load(world);
    engine.tick(i % 4 * 5);
    otherEngine.tick(i % 4 * 5);
    ASSERT_EQ(world.hash(), other.hash()) << i;
  }
  const std::uintmax_t size = std::filesystem::file_size(file);
  saveGame(world, file);
  EXPECT_LT(std::filesystem::file_size(file), size * 5 / 4);
}

TEST_F(Continuing, ABodyThatSleptSleepsOnUntilItsFloorGoes) {
  setUpSkirmish(world);
  engine.tick(50);
  ASSERT_TRUE(world.find<Prop>("sleeper")->bodyAsleep());
  saveGame(world, file);
  setUpSkirmish(other);
  load(other);
  otherEngine.tick();
  EXPECT_TRUE(other.find<Prop>("sleeper")->bodyAsleep());
  EXPECT_FALSE(other.find<Prop>("bob")->bodyAsleep());
  other.find("floor")->destroy();
  otherEngine.tick(20);
  EXPECT_LT(other.find("sleeper")->position().y, 0);
}

TEST_F(Continuing, WhatIsInATriggerDoesNotEnterAgainButDoesLeave) {
  const Ref<Trigger> zone = world.spawn<Trigger>("zone");
  const Ref<Counter> count = world.spawn<Counter>("count");
  world.connect(zone, count, "OnEnter", "Increment");
  world.connect(zone, count, "OnExit", "Add", {.parameter = 10});
  for (const char* name : {"late", "early", "doomed"}) {
    world.spawn(name)->setShape(Shape::sphere());
    world.find(name)->setPosition({9, 0, 0});
  }
  for (const char* name : {"early", "doomed", "late"}) {
    engine.tick();
    world.find(name)->setPosition(Vec3(0));
  }
  engine.tick();
  world.find("doomed")->destroy();
  saveGame(world, file);

  load(other);
  otherEngine.tick(3);
  EXPECT_EQ(other.find<Counter>("count")->value, 13);
  EXPECT_THAT(other.find<Trigger>("zone")->visitors(), testing::ElementsAre(other.find("early"), other.find("late")));
  other.find("early")->setPosition({9, 0, 0});
  otherEngine.tick();
  EXPECT_EQ(other.find<Counter>("count")->value, 23);
}

// With a body destroyed and not yet freed, the saved contacts fit no world.
TEST_F(Continuing, BodiesGoOnFromTheirVelocitiesWhenTheirContactsDoNotFit) {
  setUpSkirmish(world);
  engine.tick(20);
  world.find("crate")->destroy();
  saveGame(world, file);
  setUpSkirmish(other);
  load(other);
  EXPECT_EQ(other.hash(), world.hash());
  engine.tick(10);
  otherEngine.tick(10);
  EXPECT_LT(glm::distance(other.find("bob")->position(), world.find("bob")->position()), 0.01f);
  const std::uint64_t first = other.hash();
  load(other);
  otherEngine.tick(10);
  EXPECT_EQ(other.hash(), first);
}

TEST_F(Continuing, TenThousandUnitsTakeLittleRoom) {
  Ref<Gunner> last;
  for (int i = 0; i < 10000; ++i) {
    const Ref<Gunner> gunner = world.spawn<Gunner>();
    gunner->setPosition(world.random().between(Vec3(-500), Vec3(500)));
    gunner->prey = std::exchange(last, gunner);
  }
  saveGame(world, file);
  load(other);
  EXPECT_EQ(other.hash(), world.hash());
  EXPECT_LT(std::filesystem::file_size(file), 100 * 10000u);
}

TEST_F(Continuing, APauseBeforeTheSaveChangesNothing) {
  setUpSkirmish(world);
  setUpSkirmish(other);
  engine.tick(35);
  world.setPaused(true);
  engine.tick(5);
  saveGame(world, file);
  world.setPaused(false);
  load(other);
  engine.tick(40);
  otherEngine.tick(40);
  EXPECT_EQ(other.hash(), world.hash());
}

TEST_F(Continuing, ThePictureIsTheSameAndNoneBetweenIsEmpty) {
  Engine drawn = makeSavingEngine({.width = 96, .height = 64, .headless = true});
  World& seen = drawn.world();
  setUpSkirmish(seen);
  seen.spawn<PointLight>()->setPosition({0, 2, 0});
  const Ref<Camera> inset = seen.spawn<Camera>();
  inset->setPosition({0, 2, 12});
  inset->setViewport({{0.5f, 0}, {0.5f, 0.5f}});
  inset->setBackground(Color{1, 0, 0});
  seen.addCamera(inset);
  const auto pictureAfter = [&](int ticks) {
    drawn.tick(ticks);
    drawn.draw();
    return drawn.capture().pixels;
  };
  pictureAfter(40);
  saveGame(seen, file);
  const std::vector<Pixel> first = pictureAfter(1), later = pictureAfter(60);
  ASSERT_FALSE(first == later);
  load(seen);
  EXPECT_TRUE(pictureAfter(0) == later);
  EXPECT_TRUE(pictureAfter(1) == first);
  EXPECT_TRUE(pictureAfter(60) == later);
}

}  // namespace
}  // namespace tercet::test
