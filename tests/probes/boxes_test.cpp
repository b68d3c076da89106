#include <gtest/gtest.h>

#include "frame/reports/line_colors.h"
#include "probes/probed_engine.h"
#include "support/brute_force_partition.h"

namespace tercet::test {
namespace {

struct DrawnBox {
  Aabb bounds;
  Color color;
};

bool hasHue(Color color, std::uint32_t hue) { return color == Color::srgb(hue, color.a); }

// The boxes, of twelve lines each, that have one of these colours.
std::vector<DrawnBox> boxesIn(std::span<const detail::LineVertex> lines, std::initializer_list<std::uint32_t> hues) {
  std::vector<DrawnBox> boxes;
  for (; lines.size() >= 24; lines = lines.subspan(24)) {
    if (std::ranges::none_of(hues, [&](std::uint32_t hue) { return hasHue(lines[0].color, hue); })) continue;
    DrawnBox& box = boxes.emplace_back(DrawnBox{{}, lines[0].color});
    for (const detail::LineVertex& vertex : lines.first(24)) box.bounds.add(vertex.position);
  }
  return boxes;
}

Aabb boundsOf(const Spatial& box) { return Aabb::around(Vec3(0), Vec3(0.5f)).transformed(box.worldMatrix()); }

const DrawnBox* boxOf(const std::vector<DrawnBox>& boxes, const Spatial& object) {
  const Aabb wanted = boundsOf(object);
  const auto found = std::ranges::find_if(boxes, [&](const DrawnBox& box) {
    return glm::distance(box.bounds.min, wanted.min) + glm::distance(box.bounds.max, wanted.max) < 1e-3f;
  });
  return found == boxes.end() ? nullptr : &*found;
}

std::unique_ptr<Partition> makeBruteForce() { return std::make_unique<BruteForcePartition>(); }

using MakePartition = std::unique_ptr<Partition> (*)();
constexpr MakePartition kPartitions[] = {makeClusterPartition, makeOctree, makeQuadtree, makeBruteForce};

// Turned and scaled boxes: loose, in a group with a partition of its own, in a small group, and hidden.
class Boxes : public testing::TestWithParam<int> {
 protected:
  Boxes() {
    world.setPartition(kPartitions[GetParam()]);
    const Ref<Node> crowd = world.spawn<Node>(), few = world.spawn<Node>();
    crowd->setPose({3, 0, -10}, axisAngle(kUp, 0.5f));
    few->setScale(0.5f);
    for (int i = 0; i < 700; ++i) {
      const Ref<WorldObject> box = engine.spawnBox(world.random().between(Vec3(-40, -9, -60), Vec3(40, 9, 20)));
      box->setRotation(axisAngle(kRight, static_cast<float>(i)));
      box->setScale(world.random().between(Vec3(0.5f), Vec3(2)));
      if (i < 220) (i < 200 ? crowd : few)->attach(box);
      box->setVisible(i % 50 != 0);
      if (box->visible()) shown.push_back(box);
    }
  }

  std::vector<Ref<WorldObject>> nearestFirstIn(const Frustum& frustum) const {
    std::vector<Ref<WorldObject>> found = shown;
    std::erase_if(found, [&](const Ref<WorldObject>& box) { return !frustum.touches(boundsOf(*box)); });
    std::ranges::sort(found, std::greater(), [](const Ref<WorldObject>& box) { return box->worldPosition().z; });
    return found;
  }

  WatchedDevice device;
  ProbedEngine engine{device};
  World& world = engine.world;
  std::vector<Ref<WorldObject>> shown;
};

std::string partitionName(const testing::TestParamInfo<int>& info) {
  return std::array{"Clusters", "Octree", "Quadtree", "UsersOwn"}[static_cast<std::size_t>(info.param)];
}
INSTANTIATE_TEST_SUITE_P(Partitions, Boxes, testing::Range(0, 4), partitionName);

TEST_P(Boxes, BoundsAreThoseOfAllInView) {
  engine.ask({.bounds = true});
  engine.step();
  const std::vector<DrawnBox> boxes = boxesIn(device.lines, {detail::kMeshBoundsColor});
  const std::vector<Ref<WorldObject>> expected = nearestFirstIn(world.camera()->frustum());
  ASSERT_GT(expected.size(), 100u);
  EXPECT_EQ(boxes.size(), expected.size());
  for (const Ref<WorldObject>& box : expected) EXPECT_TRUE(boxOf(boxes, *box));
  EXPECT_EQ(boxesIn(device.lines, {detail::kGroupBoundsColor}).size(), 2u);
  EXPECT_EQ(engine.reports.boxes.value().bounds, expected.size() + 2);
  EXPECT_FALSE(engine.reports.boxes.value().moreBounds);
}

TEST_P(Boxes, PastTheLimitTheNearestAreDrawn) {
  for (const std::uint32_t limit : {10u, 10u, 90u, 30u}) {
    world.camera()->move({1, 0, 4});
    engine.ask({.bounds = true, .mostBoxes = limit});
    engine.step();
    EXPECT_EQ(device.lines.size(), 24 * limit);
    EXPECT_TRUE(engine.reports.boxes.value().moreBounds);
    const std::vector<DrawnBox> boxes = boxesIn(device.lines, {detail::kMeshBoundsColor});
    const std::vector<Ref<WorldObject>> expected = nearestFirstIn(world.camera()->frustum());
    ASSERT_GE(boxes.size(), limit - 2);
    for (std::size_t i = 0; i < boxes.size(); ++i) EXPECT_TRUE(boxOf(boxes, *expected[i])) << i << " of " << limit;
  }
}

TEST_P(Boxes, CellsCoverAllInViewUnlessThePartitionIsTheUsers) {
  engine.ask({.cells = true});
  engine.step();
  const std::vector<DrawnBox> cells = boxesIn(device.lines, {detail::kCellColor});
  const bool users = kPartitions[GetParam()] == makeBruteForce;
  EXPECT_EQ(engine.reports.boxes.value().usersPartition, users);
  EXPECT_EQ(engine.reports.boxes.value().cells, cells.size());
  EXPECT_EQ(cells.empty(), users);
  if (users) return;
  EXPECT_GT(cells.size(), 5u);
  for (const Ref<WorldObject>& box : nearestFirstIn(world.camera()->frustum())) {
    const Aabb centre = Aabb::around(box->worldPosition(), Vec3(0));
    EXPECT_TRUE(std::ranges::any_of(cells, [&](const DrawnBox& cell) { return cell.bounds.contains(centre); }));
  }
}

TEST_P(Boxes, AFrozenFrustumKeepsWhatItSawAndMarksTheRest) {
  const detail::BatchReport before = engine.survey();
  const detail::CullingEye eye{.position = world.camera()->position(), .lens = world.camera()->lens()};
  world.camera()->teleport({0, 0, 200});
  EXPECT_EQ(engine.step().visibleObjects, shown.size());

  engine.ask({.eye = eye});
  EXPECT_EQ(engine.step().visibleObjects, before.objects.size());
  EXPECT_EQ(device.lines.at(0).color, Color::srgb(detail::kFrustumColor));
  for (const detail::LineVertex& vertex : device.lines) {
    const Vec4 clip = eye.viewProjection() * Vec4(vertex.position, 1);
    EXPECT_NEAR(std::abs(clip.x / clip.w), 1, 1e-3);
    EXPECT_NEAR(std::abs(clip.y / clip.w), 1, 1e-3);
  }

  engine.ask({.bounds = true, .eye = eye});
  EXPECT_EQ(engine.step().visibleObjects, before.objects.size());
  const std::vector<DrawnBox> boxes = boxesIn(device.lines, {detail::kMeshBoundsColor, detail::kCulledColor});
  for (const Ref<WorldObject>& box : shown) {
    ASSERT_TRUE(boxOf(boxes, *box));
    EXPECT_EQ(hasHue(boxOf(boxes, *box)->color, detail::kCulledColor),
              std::ranges::count(before.objects, detail::SceneGraph::slotOf(*box)) == 0);
  }
  EXPECT_EQ(engine.reports.boxes.value().culled, shown.size() - before.objects.size());

  engine.returns.reports.withdraw();
  EXPECT_EQ(engine.step().visibleObjects, shown.size());
  EXPECT_TRUE(device.lines.empty());
}

}  // namespace
}  // namespace tercet::test
