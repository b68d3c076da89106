#include "saving/skirmish.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

using LevelChange = Saving;

TEST_F(LevelChange, LeavesNothingOfTheOldLevel) {
  loadLevel(world, "yard.json").value();
  world.physics().setGravity(Vec3(0));
  world.camera()->setPosition({7, 7, 7});
  engine.tick(100);
  ASSERT_TRUE(world.send("cask", "Kill", {}, {.delay = 0.1f}));
  ASSERT_TRUE(changeLevel(world, "cellar.json"));
  loadLevel(other, "cellar.json").value();
  EXPECT_EQ(world.objectCount(), other.objectCount());
  EXPECT_TRUE(world.waitingDeliveries().empty());
  EXPECT_EQ(world.atmosphere(), other.atmosphere());
  EXPECT_EQ(world.background(), other.background());
  EXPECT_EQ(world.camera()->position(), other.camera()->position());
  engine.tick(20);
  otherEngine.tick(20);
  EXPECT_EQ(world.find("cask")->position(), other.find("cask")->position());
  EXPECT_EQ(world.tick(), 120u);
}

TEST_F(LevelChange, CarriesOverWhatIsKeptWithItsWiring) {
  loadLevel(world, "yard.json").value();
  const Ref<Gunner> hero = world.spawn<Gunner>();
  const Ref<Counter> score = world.spawn<Counter>();
  const Ref<Camera> eye = world.camera();
  hero->turret->attach(eye);
  world.find("gate")->attach(hero);
  world.connect(hero, score, "OnHurt", "Add", {.delay = 0.1f});
  bool done = false;
  world.everyTick([&](float) {
    if (world.tick() != 1) return;
    hero->hurt(1);
    EXPECT_TRUE(changeLevel(world, "cellar.json",
                            {{hero, score, hero->barrel}, [&] { done = static_cast<bool>(world.find("cask")); }}));
    EXPECT_TRUE(world.find("gate"));
  });
  engine.tick(8);
  EXPECT_TRUE(done);
  EXPECT_FALSE(world.find("gate"));
  EXPECT_EQ(hero->position(), Vec3(6, 1.1f, 0));
  EXPECT_EQ(hero->barrel->parent(), hero->turret);
  EXPECT_EQ(world.camera(), eye);
  EXPECT_EQ(score->value, 5);
}

TEST_F(LevelChange, ABadFileLeavesTheOldLevelRunning) {
  loadLevel(world, "cellar.json").value();
  const std::string bad = folder.write("bad.json", "{\"version\": 1,\n\"objects\": [{\"class\": \"dor\"}]}").string();
  const std::uint64_t before = world.hash();
  EXPECT_EQ(changeLevel(world, bad).error().line, 2);
  EXPECT_EQ(world.hash(), before);

  std::string heard;
  world.connect(world.find<LevelChanger>("exit"), &LevelChanger::onFailed,
                [&](const std::string& error) { heard = error; });
  ASSERT_TRUE(world.send("exit", "ChangeTo", bad));
  engine.tick();
  EXPECT_THAT(heard, testing::HasSubstr("bad.json:2"));
  EXPECT_THAT(takeWarnings(), testing::HasSubstr(heard));
  EXPECT_TRUE(world.find("cask"));
}

TEST_F(LevelChange, TheEntityTakesItsActivatorToTheArrival) {
  const Ref<LevelChanger> exit = world.spawn<LevelChanger>();
  exit->level = "cellar.json";
  exit->keep = "hud*, !activator , music";
  exit->arrival = "stairs";
  const Ref<Spatial> walker = world.spawn(), bar = world.spawn("HUD bar"), music = world.spawn("music"),
                     rock = world.spawn("rock");
  ASSERT_TRUE(world.send(exit, "Change", {}, {.activator = walker}));
  engine.tick();
  EXPECT_TRUE(bar && music && !rock && !exit);
  EXPECT_EQ(walker->position(), Vec3(1, 2, 3));
}

TEST_F(LevelChange, ManyChangesTakeNoMoreMemoryThanAFew) {
  const detail::WorldState& state = detail::WorldState::of(world);
  const auto heldAfter = [&](int rounds) {
    for (int i = 0; i < rounds; ++i) {
      EXPECT_TRUE(changeLevel(world, i % 2 == 0 ? "yard.json" : "cellar.json"));
      engine.tick(2);
    }
    return std::array<std::size_t, 6>{state.graph.slotCount(),       state.graph.slotBytes(),
                                      state.graph.pools.heldBytes(), state.events.heldBytes(),
                                      state.colliders.heldBytes(),   state.rigidBodies.heldBytes()};
  };
  const auto early = heldAfter(10);
  EXPECT_EQ(heldAfter(60), early);
}

}  // namespace
}  // namespace tercet::test
