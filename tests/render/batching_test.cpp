#include <gtest/gtest.h>

#include <algorithm>

#include "render/geometry_pool.h"
#include "render/recorded_engine.h"

namespace tercet::test {
namespace {

constexpr std::size_t kMatrixBytes = 48, kNumberBytes = 4;

class Batching : public testing::Test {
 protected:
  // All in view, each further off than the last.
  std::vector<Ref<WorldObject>> spawnRow(int count) {
    std::vector<Ref<WorldObject>> row(count);
    for (int i = 0; i < count; ++i) row[i] = engine.spawnBox({0, 0, -0.01f * static_cast<float>(i)});
    return row;
  }
  RecordedFrame next() { return engine.tick(), engine.draw(); }

  static std::vector<float> depths(const RecordedFrame& frame) {
    std::vector<float> found;
    std::ranges::transform(frame.instances, std::back_inserter(found),
                           [](const DrawnInstance& drawn) { return -drawn.position().z; });
    return found;
  }

  RecordedEngine engine;
  World& world = engine.world();
};

TEST_F(Batching, ObjectsThatLookAlikeShareADrawAndMeshesShareACall) {
  const auto row = spawnRow(1200);
  for (std::size_t i = 0; i < row.size(); ++i) {
    row[i]->setMesh(world.meshes().box(Vec3(1 + i % 3)));
    row[i]->setColor({i % 2 == 0 ? 1.0f : 0, 0, 0});
  }
  const RecordedFrame frame = next();
  EXPECT_EQ(frame.stats.visibleObjects, 1200u);
  EXPECT_EQ(frame.stats.triangles, 1200u * 12);
  EXPECT_EQ(frame.stats.draws, 6u);
  EXPECT_EQ(frame.drawCalls, 2u);
  EXPECT_EQ(frame.stats.stateChanges, 4u);  // a pipeline, the vertices and two materials
}

TEST_F(Batching, TheClusterOrderDecidesWhichStateChangesLeast) {
  const auto row = spawnRow(8);
  for (std::size_t i = 0; i < row.size(); ++i) {
    const ImagePtr image = std::make_shared<const Image>(Image{1, 1, {{}}});
    row[i]->setMaterial(i < 4 ? world.materials().create({.colorMap = {image}}) : row[i - 4]->material());
    row[i]->setEffect(i < 4 ? world.effects().lit() : world.effects().unlit());
  }
  constexpr std::size_t kVertices = 1, kConstants = 8;
  EXPECT_EQ(next().stats.stateChanges, kVertices + kConstants + 2 + 8);  // 2 pipelines, 8 textures
  world.graphics().clusterOrder = ClusterOrder::MaterialFirst;
  EXPECT_EQ(next().stats.stateChanges, kVertices + kConstants + 8 + 4);  // 8 pipelines, 4 textures
}

TEST_F(Batching, FrontToBackOrdersBatchesAndTheirInstances) {
  for (const float depth : {9.0f, 3.0f, 7.0f, 1.0f, 5.0f, 8.0f})
    engine.spawnBox({0, 0, -depth})->setColor({depth < 6 ? 1.0f : 0, 0, 0});
  world.graphics().clusterOrder = ClusterOrder::FrontToBack;
  const RecordedFrame frame = next();
  EXPECT_EQ(depths(frame), (std::vector<float>{1, 3, 5, 7, 8, 9}));
  EXPECT_EQ(frame.stats.draws, 2u);
}

TEST_F(Batching, BlendedObjectsFollowTheOpaqueFromBackToFrontAndNeighboursShareADraw) {
  for (const float depth : {2.0f, 9.0f, 4.0f, 8.0f, 1.0f})
    engine.spawnBox({0, 0, -depth})->setColor({depth == 4 ? 1.0f : 0, 0, 0, 0.5f});
  engine.spawnBox({0, 0, -6});
  const RecordedFrame frame = next();
  EXPECT_EQ(depths(frame), (std::vector<float>{6, 9, 8, 4, 2, 1}));
  EXPECT_EQ(frame.stats.draws, 4u);
}

TEST_F(Batching, AFrameSendsMatricesOnlyForWhatIsVisibleAndHasChanged) {
  const auto row = spawnRow(1000);
  const Ref<WorldObject> unseen = engine.spawnBox({0, 0, 500});
  next();
  const std::size_t idle = next().stats.bytesSent;
  EXPECT_GT(idle, 1000 * kNumberBytes);
  EXPECT_LT(idle, 1000 * kNumberBytes + 200);

  unseen->setVelocity({1, 0, 0});
  row[5]->setVelocity({1, 0, 0});
  row[6]->setPosition({1, 0, 0});
  EXPECT_EQ(next().stats.bytesSent, idle + 2 * kMatrixBytes);
  EXPECT_EQ(next().stats.bytesSent, idle + kMatrixBytes);
}

TEST_F(Batching, MatricesAreRightAfterTheTableHasFilledAndBegunAgain) {
  const auto row = spawnRow(2000);
  for (int round = 1; round <= 40; ++round) {
    for (std::size_t i = 0; i < 1000; ++i) row[i]->teleport({0.01f * static_cast<float>(round), 0, 0});
    const RecordedFrame frame = next();
    ASSERT_EQ(std::ranges::count(frame.instances, row[0]->position(), &DrawnInstance::position), 1000);
    ASSERT_EQ(std::ranges::count(frame.instances, row[1999]->position(), &DrawnInstance::position), 1);
  }
}

TEST_F(Batching, AFrameDoesNotDependOnTheNumberOfThreads) {
  RecordedEngine parallel(60, 2);
  std::vector<Mat4> matrices[2];
  for (RecordedEngine* tested : {&engine, &parallel}) {
    Random random(1);
    for (int i = 0; i < 20000; ++i)
      tested->spawnBox(random.between(Vec3(-9, -9, -90), Vec3(9, 9, -30)))->setAngularVelocity({0, i % 9, 0});
    tested->tick();
    for (const DrawnInstance& drawn : tested->draw(0.5f).instances)
      matrices[tested == &parallel].push_back(drawn.world);
  }
  EXPECT_EQ(matrices[0].size(), 20000u);
  EXPECT_TRUE(matrices[0] == matrices[1]);
}

TEST_F(Batching, TheDeviceGivesUpWhatNoObjectUsesAnyLonger) {
  spawnRow(2);
  next();
  const std::size_t before = engine.resourceCount();
  const Ref<WorldObject> extra = engine.spawnBox({});
  extra->setMaterial(world.materials().create({.emissiveMap = {std::make_shared<const Image>(Image{1, 1, {{}}})}}));
  const std::weak_ptr<const Material> material = extra->material();
  next();
  const std::size_t during = engine.resourceCount();
  EXPECT_GT(during, before);
  extra->destroy();
  for (int i = 0; i < 70; ++i) next();
  EXPECT_TRUE(material.expired());
  EXPECT_EQ(engine.resourceCount(), during - 2);  // its constants and its texture; the shader is kept
}

TEST(RangeAllocator, ReusesGapsAndJoinsThem) {
  detail::RangeAllocator ranges;
  for (std::uint32_t i = 0; i < 4; ++i) EXPECT_EQ(ranges.allocate(10), 10 * i);
  for (const std::uint32_t first : {0, 20, 10}) ranges.free(first, 10);
  EXPECT_EQ(ranges.allocate(31), 40u);
  EXPECT_EQ(ranges.allocate(25), 0u);
  ranges.free(30, 10);
  ranges.free(40, 31);
  EXPECT_EQ(ranges.allocate(1000), 25u);
}

}  // namespace
}  // namespace tercet::test
