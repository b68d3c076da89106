#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "render/recorded_engine.h"
#include "support/brute_force_partition.h"

namespace tercet::test {
namespace {

bool same(const Mat4& a, const Mat4& b) {
  float error = 0, size = 1;
  for (int i = 0; i < 4; ++i) {
    error += glm::length(a[i] - b[i]);
    size += glm::length(a[i]);
  }
  return error < 1e-4f * size;
}

// Whether a corner of the mesh's box, pulled in a little so that rounding cannot decide, is in view.
bool plainlyInView(const Frustum& frustum, const Mat4& world, const Aabb& box) {
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 local = glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
    if (frustum.contains(Aabb::around(world * Vec4(local, 1), Vec3(0.01f)))) return true;
  }
  return false;
}

// Does at random all that the renderer has to follow.
class Mischief {
 public:
  Mischief(World& world, std::uint64_t seed) : world_(world), random_(seed) {
    meshes_ = {world.meshes().box(), world.meshes().box({9, 0.2f, 0.2f}), nullptr};
    world.camera()->setPerspective(1, 0.5f, 70);
    world.camera()->setVisibleLayers(kDefaultLayer | 2);
    for (int i = 0; i < 500; ++i) spawn();
    for (std::size_t i = 1; i < 200; ++i) objects[0]->attach(objects[i]);  // enough for a partition of its own
  }

  std::vector<Ref<WorldObject>> objects;

  void tick() {
    for (std::uint32_t i = random_.below(60); i > 0; --i) change(*pick());
    for (const Ref<WorldObject>& object : std::span(objects).last(40)) {
      if (object) object->move({0.3f, 0, -0.1f});
    }
    std::erase(objects, nullptr);
    while (objects.size() < 400) spawn();
    world_.camera()->rotate(kUp, 0.2f);
  }

 private:
  Vec3 anywhere(float reach) { return random_.between(Vec3(-reach), Vec3(reach)); }

  Ref<WorldObject> pick() {
    for (;;) {
      if (const Ref<WorldObject> object = objects[random_.below(objects.size())]) return object;
    }
  }

  void spawn() {
    const Ref<WorldObject> object = objects.emplace_back(world_.spawn());
    object->setMesh(meshes_[random_.below(3)]);
    object->setPose(anywhere(30), lookRotation(anywhere(1)));
  }

  static bool isAtOrBelow(Ref<Spatial> object, const Ref<Spatial>& top) {
    while (object && object != top) object = object->parent();
    return object != nullptr;
  }

  void change(WorldObject& object) {
    switch (random_.below(14)) {
      case 0: return spawn();
      case 1: return object.children().size() < 5 ? object.destroy() : object.children()[0]->detach();
      case 2: return object.setPosition(anywhere(30));
      case 3: return object.setRotation(lookRotation(anywhere(1)));
      case 4: return object.setScale(random_.between(Vec3(0.6f), Vec3(1.5f)) * glm::sign(anywhere(1) + 0.5f));
      case 5: return object.setVelocity(random_.chance(0.5f) ? Vec3(0) : anywhere(100));
      case 6: return object.setAngularVelocity(random_.chance(0.5f) ? Vec3(0) : anywhere(20));
      case 7: return object.setVisible(random_.chance(0.8f));
      case 8: return object.setLayers(random_.below(5));
      case 9: return object.setMesh(meshes_[random_.below(3)]);
      case 10: return object.setColor({1, 1, 1, random_.chance(0.5f) ? 1 : 0.5f});
      case 11: return object.detach(Keep::LocalPose);
      default:
        if (const Ref<WorldObject> child = pick(); !isAtOrBelow(&object, child)) object.attach(child, anywhere(8));
    }
  }

  World& world_;
  Random random_;
  std::vector<MeshPtr> meshes_;
};

bool shown(Ref<Spatial> object, Layers cameraLayers) {
  Layers layers = kParentLayers;
  for (; object; object = object->parent()) {
    if (!object->visible()) return false;
    if (layers == kParentLayers) layers = object->layers();
  }
  return (layers & cameraLayers) != 0;
}

// Every object in view is drawn once, as the simulation has it, and nothing is drawn that should not be shown.
std::size_t expectFrameMatchesWorld(RecordedFrame frame, World& world, std::span<const Ref<WorldObject>> objects) {
  const Frustum frustum = Frustum::fromMatrix(frame.viewProjection);
  for (const Ref<WorldObject>& object : objects) {
    if (!object->mesh() || !shown(object, world.camera()->visibleLayers())) continue;
    const Mat4 matrix = object->worldMatrix();
    const auto drawn = std::ranges::find_if(frame.instances, [&](const DrawnInstance& instance) {
      return std::abs(instance.world[3].x - matrix[3].x) < 0.1f && same(instance.world, matrix);
    });
    if (drawn == frame.instances.end()) {
      EXPECT_FALSE(plainlyInView(frustum, matrix, object->mesh()->bounds())) << "missing in tick " << world.tick();
      continue;
    }
    EXPECT_EQ(drawn->mirrored, glm::determinant(matrix) < 0);
    frame.instances.erase(drawn);
  }
  EXPECT_EQ(frame.instances.size(), 0u) << "drawn but not in the world, in tick " << world.tick();
  return frame.stats.visibleObjects;
}

TEST(Culling, FollowsTheWorldThroughAnyChangesWhetherOrNotTicksAreMerged) {
  const PartitionFactory partitions[] = {makeClusterPartition, makeOctree, makeQuadtree,
                                         [] { return std::make_unique<BruteForcePartition>(); }};
  for (std::uint64_t seed = 1; seed <= 3 && !HasFailure(); ++seed) {
    RecordedEngine engine;
    Mischief mischief(engine.world(), seed);
    Random random(seed);
    std::size_t drawn = 0, frames = 0;
    for (int tick = 0; tick < 150 && !HasFailure(); ++tick) {
      mischief.tick();
      if (random.chance(0.05f)) engine.world().setPartition(partitions[random.below(4)]);
      if (random.chance(0.05f)) engine.world().graphics().clusterOrder = static_cast<ClusterOrder>(random.below(3));
      engine.tick();
      for (std::uint32_t repeat = random.below(3); repeat > 0; --repeat, ++frames) {
        drawn += expectFrameMatchesWorld(engine.draw(), engine.world(), mischief.objects);
      }
    }
    EXPECT_GT(drawn, frames * 5);
    EXPECT_LT(drawn, frames * 150);
  }
}

TEST(Culling, MissesNothingBetweenTicks) {
  struct Everything : BruteForcePartition {
    void cull(const Frustum&, std::vector<std::uint32_t>& ids) const override {
      overlap({Vec3(-1e9f), Vec3(1e9f)}, ids);
    }
  };
  RecordedEngine culled, unculled;
  unculled.world().setPartition([] { return std::make_unique<Everything>(); });
  Mischief first(culled.world(), 9), second(unculled.world(), 9);
  std::size_t checked = 0;
  for (int tick = 0; tick < 120 && !HasFailure(); ++tick) {
    for (const auto& [engine, mischief] : {std::pair(&culled, &first), std::pair(&unculled, &second)}) {
      mischief->tick();
      engine->tick();
    }
    const RecordedFrame frame = culled.draw(1.9f);
    for (const DrawnInstance& wanted : unculled.draw(1.9f).instances) {
      if (!plainlyInView(Frustum::fromMatrix(frame.viewProjection), wanted.world,
                         Aabb::around(Vec3(0), {0.5f, 0.1f, 0.1f})))
        continue;
      EXPECT_TRUE(std::ranges::any_of(frame.instances,
                                      [&](const DrawnInstance& got) { return same(got.world, wanted.world); }));
      ++checked;
    }
  }
  EXPECT_GT(checked, 500u);
}

TEST(Culling, ATreeThatMovesAsAWholeUpdatesOneBound) {
  struct Counting : BruteForcePartition {
    explicit Counting(std::size_t& counter) : placed(counter) {}
    void place(std::span<const PartitionItem> items) override {
      placed += items.size();
      BruteForcePartition::place(items);
    }
    std::size_t& placed;
  };
  std::size_t placed = 0;
  RecordedEngine engine;
  engine.world().setPartition([&] { return std::make_unique<Counting>(placed); });
  const Ref<WorldObject> tree = engine.world().spawn();
  for (int i = 0; i < 1000; ++i) tree->attach(engine.spawnBox({}), {0, 0, -20.0f - 0.1f * static_cast<float>(i)});
  engine.tick();
  EXPECT_EQ(engine.draw().stats.visibleObjects, 1000u);
  placed = 0;
  tree->setVelocity({0, 0, 30000});
  engine.tick();
  EXPECT_EQ(engine.draw().stats.visibleObjects, 0u);
  EXPECT_EQ(placed, 1u);
}

TEST(Culling, BoundsShrinkAgainWhenABodyComesToRest) {
  RecordedEngine engine;
  const Ref<WorldObject> box = engine.spawnBox({});
  box->setMesh(engine.world().meshes().box({1, 0.1f, 0.1f}));  // too lanky to be tested by itself as it flies
  box->setVelocity({6000, 0, 0});
  engine.tick();
  EXPECT_EQ(engine.draw().stats.visibleObjects, 1u);  // it might be in view at some moment of this tick
  box->setVelocity({});
  engine.tick();
  engine.draw();
  EXPECT_EQ(engine.draw().stats.visibleObjects, 0u);
}

TEST(Culling, AFastBodyIsDrawnJustWhileItIsInViewAndStaysWhereItStops) {
  RecordedEngine engine;
  const Ref<WorldObject> box = engine.spawnBox({-200, 0, -10});
  box->setVelocity({6000, 0, 0});
  engine.tick();
  EXPECT_EQ(engine.draw(0).stats.visibleObjects, 0u);
  EXPECT_EQ(engine.draw(1).stats.visibleObjects, 1u);
  EXPECT_EQ(engine.draw(2).stats.visibleObjects, 0u);
  engine.tick();
  box->setVelocity({});
  for (int tick = 0; tick < 3; ++tick) {
    engine.tick();
    EXPECT_EQ(engine.draw(1).stats.visibleObjects, 1u);
  }
}

TEST(Culling, OneLongStepLeavesNoHugeBoundBehind) {
  RecordedEngine engine;
  const Ref<WorldObject> box = engine.spawnBox({0, 0, -10});
  for (const float step : {0.01f, 0.01f, 0.01f, 500.0f, 0.01f, 0.01f}) {
    box->move({step, 0, 0});
    engine.tick();
    EXPECT_EQ(engine.draw().stats.visibleObjects, box->position().x < 1 ? 1u : 0u);
  }
}

TEST(Culling, ObjectsLongAtRestStillFollowEveryChange) {
  RecordedEngine engine;
  Mischief mischief(engine.world(), 5);
  for (int tick = 0; tick < 60 && !HasFailure(); ++tick) {
    mischief.tick();
    engine.world().camera()->setPose({0, 0, 35}, kNoRotation);
    if (tick % 20 == 19) engine.world().root()->move({0.5f, 0, 0});
    engine.tick(2);
    for (int frame = 0; frame < 3; ++frame)
      EXPECT_GT(expectFrameMatchesWorld(engine.draw(), engine.world(), mischief.objects), 20u);
  }
}

TEST(Culling, DrawsTheLastOfSeveralChangesInATickOfManyMoves) {
  RecordedEngine engine;
  Random random(3);
  std::vector<Ref<WorldObject>> boxes(1500);
  const auto inView = [&] { return random.between(Vec3(-5, -5, -60), Vec3(5, 5, -30)); };
  for (Ref<WorldObject>& box : boxes) box = engine.spawnBox(inView());
  for (const std::size_t stride : {1u, 3u, 1u}) {
    for (std::size_t i = 0; i < boxes.size(); i += stride) {
      boxes[i]->setPosition(inView());
      boxes[i]->setRotation(lookRotation(inView()));
      if (random.chance(0.05f)) boxes[random.below(i + 1)]->setPosition(inView());
      if (random.chance(0.02f)) boxes[random.below(i + 1)]->setVelocity({1, 0, 0});
    }
    engine.tick();
    EXPECT_EQ(expectFrameMatchesWorld(engine.draw(), engine.world(), boxes), boxes.size());
  }
}

TEST(Culling, APoseThatIsNotANumberHidesItsObjectAloneUntilItIsMended) {
  RecordedEngine engine;
  const Ref<WorldObject> parent = engine.spawnBox({}), child = engine.spawnBox({}), alone = engine.spawnBox({});
  parent->attach(child);
  alone->setVelocity({0.01f, 0, 0});
  const auto visibleAfterTick = [&] { return engine.tick(), engine.draw().stats.visibleObjects; };
  for (const Ref<WorldObject>& broken : {child, alone}) {
    for (const Transform bad : {Transform{.position = {0, NAN, 0}}, Transform{.position = {INFINITY, 0, 0}},
                                Transform{.rotation = {1, NAN, 0, 0}}, Transform{.scale = {1, 1, NAN}}}) {
      broken->setTransform(bad);
      EXPECT_EQ(visibleAfterTick(), 2u);
      broken->teleport({});
      broken->setTransform({});
      EXPECT_EQ(visibleAfterTick(), 3u);
      EXPECT_EQ(visibleAfterTick(), 3u);
    }
  }
}

TEST(Culling, DrawsAChainOfAHundredThousandParents) {
  RecordedEngine engine;
  Ref<WorldObject> last = engine.spawnBox({});
  for (int i = 1; i < 100000; ++i) {
    const Ref<WorldObject> next = engine.spawnBox({});
    std::exchange(last, next)->attach(next, {0, 0, -0.001f});
  }
  engine.tick();
  EXPECT_EQ(engine.draw().stats.visibleObjects, 100000u);
}

}  // namespace
}  // namespace tercet::test
