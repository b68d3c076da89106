#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <map>
#include <set>

#include "random_boxes.h"
#include "spatial/box_pairs.h"
#include "spatial/moving_boxes.h"

namespace tercet::detail {
namespace {

using Boxes = std::map<std::uint32_t, Aabb>;
constexpr double kMiss = 1e300;

double entry(const Aabb& box, const Ray& ray, Vec3 halfSize) {
  double enter = 0, leave = kMiss;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = double{box.min[axis]} - halfSize[axis] - ray.origin[axis];
    const double high = double{box.max[axis]} + halfSize[axis] - ray.origin[axis];
    if (ray.direction[axis] == 0) {
      if (low > 0 || high < 0) return kMiss;
      continue;
    }
    enter = std::max(enter, std::min(low / ray.direction[axis], high / ray.direction[axis]));
    leave = std::min(leave, std::max(low / ray.direction[axis], high / ray.direction[axis]));
  }
  return enter <= leave ? enter : kMiss;
}

double distanceTo(const Aabb& box, Vec3 point) {
  return glm::distance(glm::dvec3(glm::clamp(point, box.min, box.max)), glm::dvec3(point));
}

std::uint32_t noteFor(std::uint32_t id) { return id % 2 * (id + 7); }

// The least `measure` of the boxes that `search` visits must be the least of all.
template <class Search, class Measure>
void expectFindsLeast(const Boxes& boxes, const Search& search, const Measure& measure) {
  double expected = 150, found = 150;
  for (const auto& [id, box] : boxes) expected = std::min(expected, measure(box));
  search([&](const BoxTree::Item& item) {
    EXPECT_TRUE(item.note == 0 || (item.note == noteFor(item.id) && item.box == boxes.at(item.id)));
    found = std::min(found, measure(boxes.at(item.id)));
    return static_cast<float>(found);
  });
  EXPECT_EQ(found, expected);
}

void expectAnswersOfBruteForce(const BoxTree& tree, const Boxes& boxes, Random& random, int kind) {
  ASSERT_TRUE(tree.validate());
  ASSERT_EQ(tree.size(), boxes.size());
  const Aabb region = randomBox(random, random.chance(0.5f) ? kind : 4);
  std::vector<std::uint32_t> found, expected;
  tree.overlap(region, found);
  std::erase_if(found, [&](std::uint32_t id) { return !boxes.at(id).overlaps(region); });
  std::ranges::sort(found);
  for (const auto& [id, box] : boxes) {
    if (box.overlaps(region)) expected.push_back(id);
  }
  EXPECT_EQ(found, expected);

  // Some rays run along an axis, in the very planes of the boxes' faces.
  const Vec3 origin = randomBox(random, kind).min, half(random.chance(0.5f) ? 0.0f : 1.5f);
  const Ray ray{origin, random.chance(0.3f) ? Vec3(0, -0.0f, -1) : glm::normalize(random.between(Vec3(-1), Vec3(1)))};
  expectFindsLeast(
      boxes, [&](const auto& visit) { tree.cast(ray, half, 150, visit); },
      [&](const Aabb& box) { return entry(box, ray, half); });
  expectFindsLeast(
      boxes, [&](const auto& visit) { tree.nearest(origin, 150, visit); },
      [&](const Aabb& box) { return distanceTo(box, origin); });
}

void changeSome(MovingBoxes& moving, Boxes& boxes, Random& random, int kind) {
  std::set<std::uint32_t> chosen;
  for (std::uint32_t i = random.chance(0.15f) ? 900 : random.below(60); i > 0; --i) chosen.insert(random.below(700));
  const float removals = random.chance(0.2f) ? 0.95f : 0.1f;
  for (const std::uint32_t id : chosen) {
    if (random.chance(removals)) {
      moving.remove(id);
      boxes.erase(id);
      continue;
    }
    const Vec3 step = random.between(Vec3(-0.3f), Vec3(0.3f));
    const bool creeps = boxes.contains(id) && random.chance(0.7f);
    boxes[id] = creeps ? Aabb{boxes[id].min + step, boxes[id].max + step} : randomBox(random, kind);
    moving.place(id, boxes[id], noteFor(id));
  }
  moving.commit();
}

TEST(BoxTree, AnswersAsBruteForceDoesWithEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    for (int kind = 0; kind < 6; ++kind) {
      SCOPED_TRACE(testing::Message() << hwy::TargetName(target) << ", scene " << kind);
      Random random(static_cast<std::uint64_t>(target + kind));
      MovingBoxes moving;
      Boxes boxes;
      for (int round = 0; round < 40 && !HasFailure(); ++round) {
        changeSome(moving, boxes, random, kind);
        for (int query = 0; query < 3; ++query) expectAnswersOfBruteForce(moving.tree(), boxes, random, kind);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(BoxTree, ASearchWithNoLimitFindsEachItemOnceWithItsNote) {
  constexpr float kAny = std::numeric_limits<float>::infinity();
  BoxTree tree;
  for (std::uint32_t id = 0; id < 21; ++id) tree.insert({Aabb::around(Vec3(id, 0, 0), Vec3(0.4f)), id, noteFor(id)});
  tree.remove(20);
  std::multiset<std::uint32_t> seen;
  const auto visit = [&](const BoxTree::Item& item) {
    EXPECT_EQ(item.note, noteFor(item.id));
    seen.insert(item.id);
    return kAny;
  };
  tree.cast({Vec3(-1, 0, 0), kRight}, Vec3(0), kAny, visit);
  tree.cast({Vec3(30, 0, 0), -kRight}, Vec3(1e30f), kAny, visit);
  tree.nearest(Vec3(0), kAny, visit);
  std::vector<std::uint32_t> touching;
  tree.overlap({Vec3(-kAny), Vec3(kAny)}, touching);
  seen.insert(touching.begin(), touching.end());
  EXPECT_EQ(seen.size(), 80u);
  for (std::uint32_t id = 0; id < 20; ++id) EXPECT_EQ(seen.count(id), 4u) << id;
}

TEST(BoxTree, ARayVisitsFewOfManyBoxesHoweverTheyWereAdded) {
  BoxTree built, grown;
  std::vector<BoxTree::Item> items;
  for (std::uint32_t i = 0; i < 8000; ++i) {
    items.push_back({Aabb::around(Vec3(i % 20, i / 20 % 20, i / 400) * 2.0f, Vec3(0.5f)), i});
    grown.insert(items.back());
  }
  built.build(items);
  for (const BoxTree* tree : {&built, &grown}) {
    const Ray ray{{10, 10, 50}, kForward};
    int visits = 0;
    const auto visit = [&](const BoxTree::Item& item) {
      ++visits;
      return static_cast<float>(entry(item.box, ray, Vec3(0)));
    };
    EXPECT_EQ(tree->cast(ray, Vec3(0), 100, visit), 11.5f);
    EXPECT_EQ(visits, 1);
  }
}

TEST(BoxPairs, FindsThePairsOfBruteForce) {
  BoxPairs finder;
  Jobs jobs(1);
  for (int kind = 0; kind < 8; ++kind) {
    for (const std::uint32_t count : {0u, 1u, 2u, 9u, 300u, kind == 2 ? 400u : 1500u}) {
      Random random(count + static_cast<std::uint32_t>(kind));
      std::vector<TaggedBox> boxes;
      for (std::uint32_t i = 0; i < count; ++i) {
        // The last two scenes are a dense crowd, and all the others at once.
        const Aabb crowded = Aabb::around(random.between(Vec3(-12), Vec3(12)), random.between(Vec3(0.1f), Vec3(0.8f)));
        const Aabb box = kind == 6 ? crowded : randomBox(random, kind == 7 ? static_cast<int>(random.below(6)) : kind);
        boxes.push_back({random.chance(0.02f) ? Aabb{} : box, i, 0});
      }
      std::vector<std::pair<std::uint32_t, std::uint32_t>> expected, found;
      for (std::uint32_t a = 0; a < count; ++a) {
        for (std::uint32_t b = a + 1; b < count; ++b) {
          if (boxes[a].box.overlaps(boxes[b].box)) expected.emplace_back(a, b);
        }
      }
      for (const BoxPair& pair : finder.find(boxes, jobs)) found.emplace_back(pair.first.id, pair.second.id);
      std::ranges::sort(found);
      EXPECT_TRUE(found == expected) << "scene " << kind << " of " << count;
    }
  }
}

TEST(BoxPairs, GivesACrowdOneOrderOnAnyNumberOfThreads) {
  Random random(7);
  std::vector<TaggedBox> boxes(40'000);
  for (std::uint32_t i = 0; i < boxes.size(); ++i)
    boxes[i] = {Aabb::around(random.between(Vec3(-900, -9, -9), Vec3(900, 9, 9)), Vec3(i % 5000 == 0 ? 8.0f : 0.3f)), i,
                0};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> expected, found[2];
  for (const int threads : {1, 2}) {
    Jobs jobs(threads);
    BoxPairs finder;
    for (const BoxPair& pair : finder.find(boxes, jobs)) found[threads - 1].emplace_back(pair.first.id, pair.second.id);
  }
  EXPECT_TRUE(found[0] == found[1]);

  std::vector<BoxTree::Item> sorted(boxes.size());
  for (const TaggedBox& box : boxes) sorted[box.id] = {box.box, box.id};
  std::ranges::sort(sorted, {}, [](const BoxTree::Item& item) { return item.box.min.x; });
  for (auto a = sorted.begin(); a != sorted.end(); ++a) {
    for (auto b = a + 1; b != sorted.end() && b->box.min.x <= a->box.max.x; ++b) {
      if (a->box.overlaps(b->box)) expected.emplace_back(std::minmax(a->id, b->id));
    }
  }
  std::ranges::sort(expected);
  std::ranges::sort(found[0]);
  EXPECT_GT(expected.size(), 1000u);
  EXPECT_TRUE(found[0] == expected);
}

}  // namespace
}  // namespace tercet::detail
