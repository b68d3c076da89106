#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <tercet/core/lens.h>
#include <tercet/core/random.h>

#include <algorithm>
#include <map>

#include "random_boxes.h"
#include "spatial/cluster_tree.h"
#include "spatial/loose_tree.h"
#include "support/brute_force_partition.h"

namespace tercet::detail {
namespace {

struct Octree {
  LooseTree tree{true};
};
struct Quadtree {
  LooseTree tree{false};
};
struct Clusters {
  ClusterTree tree;
};

Frustum randomFrustum(Random& random) {
  const bool orthographic = random.chance(0.3f);
  const Lens lens{orthographic, random.between(0.2f, 2) * (orthographic ? 50 : 1), 0.5f, random.between(5, 300)};
  const Quat rotation = random.chance(0.2f) ? kNoRotation : lookRotation(random.between(Vec3(-1), Vec3(1)));
  return Frustum::fromMatrix(lens.matrix(1.5f) * viewMatrix(random.between(Vec3(-30), Vec3(30)), rotation));
}

template <class Query>
std::vector<std::uint32_t> sorted(const Query& query) {
  std::vector<std::uint32_t> ids;
  query(ids);
  std::sort(ids.begin(), ids.end());
  return ids;
}

// Adds, nudges, flings and removes boxes in both. Late rounds mostly remove, so that the tree shrinks too.
void churn(Random& random, int kind, float removing, Partition& tree, test::BruteForcePartition& reference) {
  for (int i = 0; i < 400; ++i) {
    PartitionItem item{random.below(900), randomBox(random, kind)};
    const auto old = reference.boxes.find(item.id);
    if (random.chance(removing)) {
      if (old != reference.boxes.end()) tree.remove(item.id);
      reference.boxes.erase(item.id);
      continue;
    }
    const Vec3 nudge = random.between(Vec3(-4), Vec3(4));
    if (old != reference.boxes.end() && random.chance(0.8f))
      item.bounds = {old->second.min + nudge, old->second.max + nudge};
    tree.place({&item, 1});
    reference.place({&item, 1});
  }
}

template <class Kind>
class Partitions : public testing::Test {};
using Kinds = testing::Types<Clusters, Octree, Quadtree>;
TYPED_TEST_SUITE(Partitions, Kinds);

TYPED_TEST(Partitions, GiveTheAnswersOfBruteForce) {
  std::size_t found = 0;
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int kind = static_cast<int>(seed % 6);
    TypeParam tested;
    test::BruteForcePartition reference;
    for (int round = 0; round < 14; ++round) {
      churn(random, kind, round < 7 ? 0.1f : 0.98f, tested.tree, reference);
      ASSERT_TRUE(tested.tree.validate());
      const Frustum frustum = randomFrustum(random);
      const Aabb region = randomBox(random, 4);
      const auto visible = sorted([&](auto& ids) { reference.cull(frustum, ids); });
      ASSERT_TRUE(sorted([&](auto& ids) { tested.tree.cull(frustum, ids); }) == visible);
      ASSERT_TRUE(sorted([&](auto& ids) { tested.tree.overlap(region, ids); }) ==
                  sorted([&](auto& ids) { reference.overlap(region, ids); }));
      found += visible.size();
    }
  }
  EXPECT_GT(found, 10000u);
}

TYPED_TEST(Partitions, HoldTenThousandBoxesInOneSpotAndLetThemAllGo) {
  TypeParam tested;
  std::vector<PartitionItem> items;
  items.reserve(10000);
  for (std::uint32_t id = 0; id < 10000; ++id) items.push_back({id, Aabb::around(Vec3(0), Vec3(1))});
  tested.tree.place(items);
  EXPECT_EQ(sorted([&](auto& ids) { tested.tree.overlap({Vec3(1), Vec3(2)}, ids); }).size(), 10000u);
  for (const PartitionItem& item : items) tested.tree.remove(item.id);
  EXPECT_TRUE(tested.tree.validate());
  EXPECT_EQ(sorted([&](auto& ids) { tested.tree.overlap({Vec3(-9), Vec3(9)}, ids); }).size(), 0u);
}

TEST(ClusterTree, GivesEachVisibleMemberOnceAsItsIdOrItsLatestNote) {
  std::size_t notesGiven = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    ClusterTree tree;
    test::BruteForcePartition reference;
    std::map<std::uint32_t, ClusterTree::Note> latest;
    for (std::uint64_t round = 0; round < 20; ++round) {
      if (round % 2 == 0) churn(random, static_cast<int>(seed % 6), round < 12 ? 0.1f : 0.9f, tree, reference);
      for (const auto& [id, box] : reference.boxes) {
        if (random.chance(0.7f)) tree.writeNote(id, latest[id] = round << 32 | id);
        if (!random.chance(0.01f)) continue;
        tree.eraseNote(id);
        latest.erase(id);
      }
      ASSERT_TRUE(tree.validate());

      const Frustum frustum = randomFrustum(random);
      std::vector<ClusterTree::Note> notes;
      const auto reserve = [&](std::size_t count) -> void* { return notes.resize(count), notes.data(); };
      const auto giveBack = [&](std::size_t count) { notes.resize(notes.size() - count); };
      const auto found = sorted([&](auto& ids) {
        tree.cull(frustum, ids, {reserve, giveBack});
        for (const ClusterTree::Note note : notes) ids.push_back(static_cast<std::uint32_t>(note));
      });
      ASSERT_TRUE(found == sorted([&](auto& ids) { reference.cull(frustum, ids); }));
      for (const ClusterTree::Note note : notes) ASSERT_EQ(latest.at(static_cast<std::uint32_t>(note)), note);
      notesGiven += notes.size();
    }
  }
  EXPECT_GT(notesGiven, 2000u);
}

TEST(FrustumFilter, FindsTheMovingCubesThatTouchAtThatMomentOnEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    Random random(4);
    std::size_t touching = 0;
    for (int round = 0; round < 50; ++round) {
      const Frustum frustum = randomFrustum(random);
      const float steps = random.between(-2, 2);
      std::vector<MovingCube> cubes;
      std::vector<std::uint32_t> expected, found;
      for (std::uint32_t id = 0; id < 150; ++id) {
        const MovingCube cube{random.between(Vec3(-50), Vec3(50)), random.between(0, 5),
                              random.between(Vec3(-9), Vec3(9)), id};
        cubes.push_back(cube);
        if (frustum.touches(Aabb::around(cube.center + cube.step * steps, Vec3(cube.halfSide)))) expected.push_back(id);
      }
      FrustumFilter(frustum).appendTouching(cubes, steps, found);
      ASSERT_EQ(found, expected) << hwy::TargetName(target);
      touching += found.size();
    }
    EXPECT_GT(touching, 200u);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(FrustumFilter, AgreesWithTheScalarTestOnEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    Random random(3);
    std::array<int, 3> sides{};
    for (int i = 0; i < 20000; ++i) {
      const Frustum frustum = randomFrustum(random);
      // Half of the boxes are points on a plane, where the rounding decides.
      Aabb box = randomBox(random, 0);
      const Plane& plane = frustum.planes[random.below(6)];
      if (i % 2 == 0) box.min = box.max = box.min - plane.normal * (glm::dot(plane.normal, box.min) + plane.offset);
      const Side expected = frustum.contains(box)  ? Side::Inside
                            : frustum.touches(box) ? Side::Crossing
                                                   : Side::Outside;
      ASSERT_EQ(FrustumFilter(frustum).classify(box), expected) << hwy::TargetName(target);
      ++sides[static_cast<std::size_t>(expected)];
    }
    for (const int count : sides) EXPECT_GT(count, 50);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace tercet::detail
