// Tank Frenzy's level on its own: all that it does is done by its wiring, with none of the game's code.
#include <gmock/gmock.h>
#include <tercet/tercet.h>

namespace tercet {
namespace {

constexpr std::uint32_t kFixedLayer = 1, kTankLayer = 4;

// A box of a tank's size that adds up its damage.
class Dummy : public WorldObject {
 public:
  Dummy() { setCollider({.shape = Shape::box({3.2f, 2, 5}).centeredAt({0, 1.1f, 0}), .layers = kTankLayer}); }

  float damage = 0;

  static void reflect(Class<Dummy>& c) {
    c.input("Damage", [](Dummy& dummy, float amount) { dummy.damage += amount; });
  }
};

class TheArena : public testing::Test {
 public:
  void SetUp() override {
    const auto loaded = loadLevel(world, "arena.json");
    ASSERT_TRUE(loaded) << loaded.error().message();
    engine.tick();
  }

  void play(float seconds) { engine.tick(static_cast<int>(seconds * 60)); }
  Vec3 placeOf(std::string_view path) { return world.find(path)->worldPosition(); }

  // It moves, since a trigger takes what has never moved for a part of the level.
  Ref<Dummy> dummyAt(std::string_view path) {
    const Ref<Dummy> dummy = world.spawn<Dummy>();
    dummy->setPosition(placeOf(path));
    dummy->setVelocity(kForward * 0.01f);
    return dummy;
  }

  std::vector<Ref<Node>> named(std::string_view name) {
    std::vector<Ref<Node>> nodes = world.findAll<Node>();
    std::erase_if(nodes, [&](const Ref<Node>& node) { return node->name() != name; });
    return nodes;
  }

  // To the first fixed thing, or 1000.
  float clearWay(Vec3 from, Vec3 direction) {
    const std::optional<Hit> hit = world.collision().raycast({from, direction}, 1000, {.mask = kFixedLayer});
    return hit ? hit->distance : 1000;
  }

  Engine engine = Engine::create({.assetRoot = TERCET_GAME_ASSETS, .backend = Backend::Null, .headless = true}).value();
  World& world = engine.world();
};

TEST_F(TheArena, IsClosedAllRoundAndHasItsMarkersOnTheGround) {
  for (int i = 0; i < 720; ++i) {
    const Vec3 direction = axisAngle(kUp, radians(static_cast<float>(i) / 2)) * kForward;
    const Vec3 nearWall = direction * (81 / std::max(std::abs(direction.x), std::abs(direction.z)));
    EXPECT_LT(clearWay(nearWall + 3.0f * kUp, direction), 9) << "at half-degree " << i;
  }
  for (const char* name : {"player_spawn", "enemy_spawn", "pickup_spot", "prize_spot", "barrel_spot"}) {
    EXPECT_GE(named(name).size(), 2u) << name;
    for (const Ref<Node>& marker : named(name))
      EXPECT_NEAR(clearWay(marker->worldPosition() + 3.0f * kUp, -kUp), 3, 0.1) << name;
  }
}

TEST_F(TheArena, OpensItsGatesForAWave) {
  const auto expectWays = [&](const testing::Matcher<float>& matcher) {
    for (const Ref<Node>& pen : named("enemy_spawn"))
      EXPECT_THAT(clearWay(pen->worldPosition() + kUp, pen->forward()), matcher);
  };
  ASSERT_TRUE(world.send("wave_start", "Trigger"));
  play(2);
  expectWays(testing::Gt(190));
  ASSERT_TRUE(world.send("wave_end", "Trigger"));
  play(2);
  expectWays(testing::Lt(10));
}

TEST_F(TheArena, HurtsWhatStandsInATrap) {
  const Ref<Dummy> spiked = dummyAt("north_spikes"), burnt = dummyAt("west_fire"), melted = dummyAt("lava_pool");
  const Ref<Dummy> safe = dummyAt("player_spawn"), quick = dummyAt("south_spikes");
  play(0.6f);
  quick->move({0, 0, 12});
  play(7.5f);
  EXPECT_EQ(spiked->damage, 20);
  EXPECT_EQ(burnt->damage, 15);
  EXPECT_EQ(melted->damage, 16 * 6);
  EXPECT_EQ(safe->damage + quick->damage, 0);
}

TEST_F(TheArena, LiftsATankToTheKeepAndComesBackWhenItHasGone) {
  const Ref<Dummy> rider = dummyAt("lift");
  world.find("lift")->attach(rider, Keep::WorldPose);
  play(3);
  EXPECT_NEAR(placeOf("lift").y, placeOf("keep/prize_spot").y, 0.01);
  rider->setWorldPosition(placeOf("keep/prize_spot"));
  rider->detach();
  play(3);
  EXPECT_NEAR(placeOf("lift").y, 5, 0.01);
  rider->teleport(Vec3(0));
  play(3);
  EXPECT_LT(placeOf("lift").y, 0.1);
}

TEST_F(TheArena, OpensTheDepotFromItsSwitch) {
  const Vec3 inside = placeOf("depot") + kUp;
  EXPECT_LT(clearWay(inside, kRight), 6);
  dummyAt("depot_switch");
  play(1.5f);
  EXPECT_GT(std::min(clearWay(inside, kRight), clearWay(inside, -kRight)), 12);
}

TEST_F(TheArena, HasCratesThatStandUntilRammedAndThenTumble) {
  const auto onTop = [&] {
    return std::ranges::count_if(named("crate"),
                                 [](const Ref<Node>& crate) { return crate->worldPosition().y > 3.6f; });
  };
  play(2);
  EXPECT_EQ(onTop(), 6);
  const Ref<Dummy> ram = world.spawn<Dummy>();
  ram->setPosition({6, 0, -21});
  ram->setVelocity(kForward * 10.0f);
  play(2);
  EXPECT_EQ(onTop(), 5);
}

TEST_F(TheArena, IsLightWithoutItsScenery) {
  world.setSunShadows(false);
  world.find("scenery")->setVisible(false);
  world.camera()->setPose({0, 300, 0}, yawPitchRoll(0, -kPi / 2));
  engine.tick();
  const FrameStats stats = engine.draw();
  EXPECT_THAT(stats.triangles, testing::AllOf(testing::Gt(15'000u), testing::Lt(40'000u)));
  EXPECT_LT(stats.draws, 100u);
}

TEST(TheTrack, RollsBackAlongTheGroundAtAMetreASecondInFewDraws) {
  Engine engine = Engine::create({.assetRoot = TERCET_GAME_ASSETS, .backend = Backend::Null, .headless = true}).value();
  const Ref<WorldObject> track = engine.world().spawnModel("track.glb");
  track->animator().play("Roll");
  EXPECT_FLOAT_EQ(track->animator().duration(), 1);
  const Vec3 before(track->animator().boneMatrix("cleat_29")[3]);
  engine.tick(30);
  EXPECT_NEAR(glm::distance(Vec3(track->animator().boneMatrix("cleat_29")[3]) - before, Vec3(0, 0, 0.5f)), 0, 0.05);
  EXPECT_LE(engine.draw().draws, 4u);
}

}  // namespace
}  // namespace tercet
