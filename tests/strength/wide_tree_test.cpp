#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using WideTree = WorldFixture;

// A square of them, one metre apart, of which the camera sees 100 by 50.
TEST_F(WideTree, AMillionChildrenAreDrawnMovedDetachedAndDestroyed) {
  constexpr int kSide = TERCET_SANITIZED ? 200 : 1000;
  constexpr std::size_t kChildren = kSide * kSide;
  const auto drawn = [this] {
    engine.tick();
    return engine.draw().visibleObjects;
  };
  world.camera()->setOrthographic(50);
  world.camera()->setPosition({49.5f, 24.5f, 10});
  const Ref<WorldObject> parent = object("parent");
  const MeshPtr box = world.meshes().box(Vec3(0.1f));
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const Ref<WorldObject> child = world.spawn();
      child->setMesh(box);
      parent->attach(child, Vec3(x, y, 0));
    }
  }
  EXPECT_EQ(drawn(), 100U * 50);

  parent->teleport({20 - kSide, 10 - kSide, 0});
  EXPECT_EQ(drawn(), 20U * 10);
  EXPECT_LT(world.tickStats().objectRecords, 3U);

  const std::vector<Ref<Spatial>> children = parent->children();
  ASSERT_EQ(children.size(), kChildren);
  for (std::size_t i = 0; i < children.size(); i += 2) children[i]->detach();
  EXPECT_EQ(drawn(), 20U * 10);
  EXPECT_EQ(children[kChildren - 2]->position(), Vec3(18, 9, 0));

  parent->destroy();
  EXPECT_EQ(drawn(), 10U * 10);
  EXPECT_EQ(world.objectCount(), kRootAndCamera + kChildren / 2);
}

}  // namespace
}  // namespace tercet::test
