#include "assets/asset_files.h"
#include "assets/loading/versions.h"
#include "render/recorded_engine.h"

namespace tercet::test {
namespace {

class Update : public testing::Test {
 protected:
  Update() { frameSquares(world); }

  std::ptrdiff_t shown(Pixel color) {
    engine.tick();
    stats = engine.draw();
    return pixelsLike(engine.capture(), color);
  }

  Engine engine = Engine::create({.width = 32, .height = 32, .headless = true}).value();
  World& world = engine.world();
  FrameStats stats;
};

TEST_F(Update, EveryObjectShowsTheNewMeshEvenFromOutOfSight) {
  const MeshPtr flag = world.meshes().create(squareOf(1), {{"wind", Vec4(2)}});
  const Ref<WorldObject> near = spawnUnlit(world, flag);
  spawnUnlit(world, flag, world.materials().color({1, 0, 0}))->setPosition({-20, 0, 0});
  EXPECT_EQ(shown(kWhitePixel), 16);

  const MeshPtr second = world.meshes().update(flag, squareOf(2, 20));
  EXPECT_EQ(near->mesh(), second);
  EXPECT_EQ(second->variables(), flag->variables());
  EXPECT_EQ(flag->bounds().max.x, 0.5f);
  EXPECT_EQ(shown(kRedPixel), 64);

  world.meshes().updateParts(flag, {squareOf(1, -1), squareOf(1, 1)});
  spawnUnlit(world, second)->setPosition({0, 2, 0});
  EXPECT_EQ(shown(kWhitePixel), 4 * 16);
  EXPECT_EQ(stats.draws, 2U);
}

TEST_F(Update, AnImageChangesInAMeshsMaterialsAndInAnObjects) {
  const ImagePtr canvas = world.materials().createImage({1, 1, {kRedPixel}});
  const MaterialPtr paint = world.materials().create({.colorMap = {canvas}});
  MeshData painted = squareOf(1, 2);
  painted.material = paint;
  const MeshPtr mesh = world.meshes().create(painted);
  spawnUnlit(world, mesh);
  spawnUnlit(world, world.meshes().create(squareOf(1)), paint);
  EXPECT_EQ(shown(kRedPixel), 32);
  const std::size_t stateChanges = stats.stateChanges;

  const ImagePtr second = world.materials().updateImage(canvas, {2, 2, std::vector(4, kGreenPixel)});
  EXPECT_EQ(shown(kGreenPixel), 32);
  EXPECT_EQ(stats.stateChanges, stateChanges);

  world.meshes().update(mesh, painted);
  spawnUnlit(world, world.meshes().create(squareOf(1, -2)), paint);
  world.materials().updateImage(second, {1, 1, {kWhitePixel}});
  EXPECT_EQ(shown(kWhitePixel), 48);
  EXPECT_EQ(canvas->at(0, 0), kRedPixel);
}

TEST(Updating, EveryTickKeepsMemoryFlatAndVisitsNoObject) {
  RecordedEngine engine;
  World& world = engine.world();
  const MeshPtr flag = world.meshes().create(squareOf(1));
  const ImagePtr canvas = world.materials().createImage({1, 1, {kRedPixel}});
  const MaterialPtr paint = world.materials().create({.colorMap = {canvas}});
  for (int i = 0; i < 500; ++i) spawnUnlit(world, flag, paint);
  engine.tick();

  std::vector<std::weak_ptr<const void>> versions;
  for (int tick = 0; tick < 200; ++tick) {
    const std::size_t resources = engine.resourceCount();
    versions.emplace_back(world.meshes().update(flag, squareOf(1, std::sin(static_cast<float>(tick)) / 10)));
    versions.emplace_back(world.materials().updateImage(canvas, {1, 1, {kGreenPixel}}));
    engine.tick();
    ASSERT_EQ(world.tickStats().objectsVisited, 0U);
    ASSERT_EQ(engine.draw().instances.size(), 500U);
    ASSERT_TRUE(tick < 20 || engine.resourceCount() <= resources) << tick;
  }
  EXPECT_LE(std::ranges::count_if(versions, [](const auto& version) { return !version.expired(); }), 6);
}

TEST(Updating, WhatOthersShareOrWhatDisagreesStopsTheProgram) {
  Engine engine = Engine::create({.backend = Backend::Null}).value();
  MeshManager& meshes = engine.world().meshes();
  EXPECT_DEATH(meshes.update(meshes.plane(), squareOf(1)), "copy its parts");
  EXPECT_DEATH(meshes.update(meshes.create(squareOf(1)), {.positions = {Vec3(0)}, .indices = {0, 0, 1}}),
               "the index 1");
  EXPECT_DEATH(engine.world().materials().createImage({2, 2}), "2 x 2 with 0 pixels");
}

TEST(Versions, AgreeWithBruteForceAndHoldNothingThatNoOneCanReach) {
  struct Held {
    std::shared_ptr<const int> version;
    int line;
  };
  Random random(3);
  detail::Versions<int> versions;
  std::vector<Held> held;
  std::map<int, int> latestOf;
  std::vector<std::weak_ptr<const int>> all;
  for (int step = 0; step < 5000; ++step) {
    // Apart from its count, so that addresses come round again while entries still name them.
    const std::shared_ptr<const int> fresh(std::make_unique<int>(step));
    all.emplace_back(fresh);
    const std::size_t pick = random.below(20);
    if (pick >= held.size()) {
      held.push_back({fresh, latestOf[step] = step});
    } else if (random.chance(0.4f)) {
      held.erase(held.begin() + static_cast<std::ptrdiff_t>(pick));
    } else {
      versions.publish(std::shared_ptr(versions.latest(held[pick].version)), fresh);
      latestOf[held[pick].line] = step;
      if (random.chance(0.3f)) held.push_back({fresh, held[pick].line});
    }
    for (const Held& one : held) ASSERT_EQ(*versions.latest(one.version), latestOf[one.line]);
    ASSERT_LT(versions.size(), 200U);
  }
  held.clear();
  versions.forgetAllDead();
  EXPECT_EQ(versions.size(), 0U);
  EXPECT_TRUE(std::ranges::all_of(all, [](const auto& version) { return version.expired(); }));
}

}  // namespace
}  // namespace tercet::test
