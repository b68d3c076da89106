#include <gtest/gtest.h>

#include "debugger/graphs/collider_lines.h"
#include "frame/reports/line_colors.h"
#include "probes/probed_engine.h"

namespace tercet::test {
namespace {

class ColliderOutlines : public testing::Test {
 protected:
  Ref<WorldObject> spawn(const Shape& shape, Vec3 position) {
    const Ref<WorldObject> object = world.spawn();
    object->setShape(shape);
    object->setPosition(position);
    return object;
  }

  std::vector<detail::LineVertex> lines(std::size_t limit = 1000) {
    return outlines.make(detail::WorldState::of(world).colliders.lastSeen(), world.camera()->position(),
                         world.camera()->frustum(), limit);
  }

  WatchedDevice device;
  ProbedEngine engine{device};
  World& world = engine.world;
  detail::ColliderLines outlines;
};

TEST_F(ColliderOutlines, LieOnTheSurfaceOfEveryKindOfShape) {
  const Vec3 pyramid[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 2, 0}, {0, 0.5f, 0}};
  const std::pair<Shape, std::size_t> cases[] = {{Shape::box({1, 2, 3}), 12},
                                                 {Shape::sphere(0.7f), 72},
                                                 {Shape::capsule(0.4f, 3), 100},
                                                 {Shape::convexHull(pyramid), 8},
                                                 {Shape::fromMesh(world.meshes().box()), 36},
                                                 {Shape::heightField({3, 2, {0, 1, 0, 2, 0, 1}, {4, 2}}), 12}};
  for (const auto& [shape, lineCount] : cases) {
    SCOPED_TRACE(static_cast<int>(shape.kind()));
    const Ref<WorldObject> object = spawn(shape.centeredAt({0.5f, 0, 0}), {0, 0, -20});
    engine.step();
    object->setTransform({{1, 2, -15}, axisAngle({1, 2, 3}, 1), {-1, 2, 1.5f}});
    engine.step();
    const std::vector<detail::LineVertex> found = lines();
    ASSERT_EQ(found.size(), 2 * lineCount);

    // Each is touching the shape, and a solid does not reach past it.
    const detail::PlacedShape& placed =
        detail::WorldState::of(world).colliders.lastSeen().placed(detail::SceneGraph::slotOf(*object));
    EXPECT_EQ(placed.pose.position, object->position());
    const auto touches = [&](Vec3 point) { return detail::shapesTouch(placed, {Shape::sphere(0.001f), {point}}); };
    for (const detail::LineVertex& vertex : found) {
      EXPECT_TRUE(touches(vertex.position));
      EXPECT_TRUE(placed.isSurface() || !touches(glm::mix(placed.center(), vertex.position, 1.02f)) ||
                  vertex.position == placed.center());
    }
    object->destroy();
  }
}

TEST_F(ColliderOutlines, AreOfTheNearestInViewAndMarkTriggers) {
  for (int i = 20; i > 0; --i) spawn(Shape::box(), {0, 0, -2 * i});
  spawn(Shape::box(), {0, 0, 7});
  world.spawn()->setCollider({.shape = Shape::box(), .trigger = true});
  engine.step();
  const std::vector<detail::LineVertex> found = lines(3);
  ASSERT_EQ(found.size(), 3u * 24);
  EXPECT_TRUE(outlines.more());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::size_t box = i / 24;
    EXPECT_EQ(std::abs(found[i].position.z + 2.0f * static_cast<float>(box)), 0.5f);
    EXPECT_EQ(found[i].color, Color::srgb(box == 0 ? detail::kTriggerColor : detail::kSolidColor));
  }
  EXPECT_EQ(lines().size(), 21u * 24);
  EXPECT_FALSE(outlines.more());
}

TEST_F(ColliderOutlines, OfALargeSurfaceAreItsNearestTriangles) {
  spawn(Shape::heightField({101, 101, std::vector<float>(std::size_t{101} * 101), {100, 100}}), {0, -1, 0});
  engine.step();
  const std::vector<detail::LineVertex> found = lines();
  EXPECT_EQ(found.size(), 6 * detail::ShapeOutlines::kMostTriangles);
  EXPECT_TRUE(outlines.more());
  const float radius = std::sqrt(detail::ShapeOutlines::kMostTriangles / 2.0f / kPi);
  for (const detail::LineVertex& vertex : found) ASSERT_LT(glm::distance(vertex.position, Vec3(0, -1, 5)), radius + 1);
}

}  // namespace
}  // namespace tercet::test
