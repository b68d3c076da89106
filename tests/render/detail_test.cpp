#include <gtest/gtest.h>

#include "render/recorded_engine.h"

namespace tercet::test {
namespace {

// The picture is 100 pixels high and shows a right angle, so a pixel is a fiftieth of the distance.
class Detail : public testing::Test {
 protected:
  Detail() {
    world.camera()->setPerspective(kPi / 2);
    world.camera()->setPosition(Vec3(0));
  }

  // Three triangles, then two that are off by 0.2 m, then one that is off by 1 m. It reaches 1 m.
  Ref<WorldObject> spawnAt(float distance) {
    const Ref<WorldObject> object = world.spawn();
    object->setMesh(mesh);
    object->setPosition({0, 0, -distance});
    return object;
  }

  // The same in the frame that first shows it and in the next, which finds its matrix on the device.
  std::size_t triangles() {
    engine.tick();
    const std::size_t first = engine.draw().stats.triangles;
    EXPECT_EQ(engine.draw().stats.triangles, first);
    return first;
  }

  RecordedEngine engine;
  World& world = engine.world();
  MeshPtr mesh = world.meshes().create({.positions = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
                                        .normals = std::vector<Vec3>(4, Vec3(0, 0, 1)),
                                        .indices = {0, 1, 2, 0, 2, 3, 1, 2, 3},
                                        .detailLevels = {{{0, 1, 2, 0, 2, 3}, 0.2f}, {{0, 1, 2}, 1}}});
};

TEST_F(Detail, IsTheCoarsestThatIsOffByLessThanAPixel) {
  for (const auto& [distance, expected] : {std::pair(10.5f, 3u), {11.5f, 2u}, {50.5f, 2u}, {51.5f, 1u}, {900.0f, 1u}}) {
    const Ref<WorldObject> object = spawnAt(distance);
    EXPECT_EQ(triangles(), expected) << "at rest at " << distance;
    object->setVelocity({0.01f, 0, 0});
    engine.tick();
    EXPECT_EQ(triangles(), expected) << "moving at " << distance;
    object->destroy();
  }
}

TEST_F(Detail, FollowsScaleZoomAndTheSetting) {
  const Ref<WorldObject> parent = world.spawn();
  parent->attach(spawnAt(30));
  EXPECT_EQ(triangles(), 2u);
  parent->setScale({4, 1, 1});
  EXPECT_EQ(triangles(), 3u);
  parent->setScale(Vec3(1));
  world.camera()->setOrthographic(150);
  EXPECT_EQ(triangles(), 1u);
  world.graphics().detailError = 0;
  EXPECT_EQ(triangles(), 3u);
}

TEST_F(Detail, EachLevelIsOneDrawInOneCall) {
  for (int i = 0; i < 100; ++i) spawnAt(2.5f + static_cast<float>(i));
  engine.tick();
  const RecordedFrame frame = engine.draw();
  EXPECT_EQ(frame.stats.draws, 3u);
  EXPECT_EQ(frame.drawCalls, 1u);
  EXPECT_EQ(frame.stats.triangles, 9u * 3 + 40 * 2 + 51);
}

}  // namespace
}  // namespace tercet::test
