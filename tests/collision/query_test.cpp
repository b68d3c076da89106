#include <algorithm>
#include <set>

#include "physics/shape_tests.h"
#include "random_shapes.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using detail::PlacedShape;
using testing::ElementsAre;
using testing::IsEmpty;

class Queries : public WorldFixture {
 protected:
  Ref<WorldObject> solid(std::string_view name, const Collider& collider, Vec3 at, Ref<Node> parent = {}) {
    const Ref<WorldObject> made = object(name, parent);
    made->setCollider(collider);
    made->setPosition(at);
    return made;
  }
  std::string nameAhead(const QueryFilter& filter = {}, Vec3 from = Vec3(0)) {
    const std::optional<Hit> hit = collision.raycast({from, kForward}, 100, filter);
    return hit ? hit->object->name() : "nothing";
  }

  Collision& collision = world.collision();
};

TEST_F(Queries, ARayGivesTheObjectPointNormalAndDistance) {
  const auto ball = solid("ball", {Shape::sphere(1)}, {0, 0, -5});
  solid("wall", {Shape::box({9, 9, 1})}, {0, 0, -10});
  const Hit hit = collision.raycast({{0.6f, 0, 0}, {0, 0, -3}}).value();
  EXPECT_EQ(hit.object, ball);
  EXPECT_THAT(hit.point, isNear(0.6f, 0, -4.2f));
  EXPECT_THAT(hit.normal, isNear(0.6f, 0, 0.8f));
  EXPECT_FLOAT_EQ(hit.distance, 4.2f);
  EXPECT_FALSE(collision.raycast({}, 3.9f));
  EXPECT_EQ(collision.raycast({{0, 0, -5}, kUp})->distance, 0);

  const std::vector<Hit> all = collision.raycastAll({});
  ASSERT_EQ(all.size(), 2u);
  EXPECT_EQ(all[0].distance, 4);
  EXPECT_EQ(all[1].distance, 9.5f);
}

TEST_F(Queries, TheyAreExactWhereBoundsAloneWouldMislead) {
  const auto ball = solid("ball", {Shape::sphere(1)}, Vec3(0));
  const auto other = solid("other", {Shape::sphere(1)}, Vec3(1.5f));
  EXPECT_EQ(nameAhead({}, {-0.9f, -0.9f, 5}), "nothing");
  EXPECT_THAT(collision.overlap(Shape::box(Vec3(0.2f)), {Vec3(-0.9f)}), IsEmpty());
  EXPECT_THAT(collision.pairs(), IsEmpty());
  other->setPosition(Vec3(1.1f));
  EXPECT_EQ(collision.pairs().size(), 1u);

  const std::vector<Hit> depths = collision.penetrations(Shape::box(), {{-1.25f, 0, 0}});
  ASSERT_EQ(depths.size(), 1u);
  EXPECT_NEAR(depths[0].distance, 0.25f, 1e-6f);
  EXPECT_THAT(depths[0].normal, isNear(-1, 0, 0));
  EXPECT_EQ(collision.nearest({0, -3, 0})->object, ball);
  EXPECT_FALSE(collision.nearest({0, -3, 0}, 1.9f));
}

TEST_F(Queries, FiltersChooseWhatIsFound) {
  const auto tank = solid("tank", {Shape::box()}, {0, 0, -2});
  solid("turret", {Shape::box()}, {0, 0, -2}, tank);
  solid("zone", {.shape = Shape::box(), .trigger = true}, {0, 0, -6});
  solid("glass", {.shape = Shape::box(), .layers = 4}, {0, 0, -8});
  solid("wall", {Shape::box()}, {0, 0, -10});
  EXPECT_EQ(nameAhead(), "tank");
  EXPECT_EQ(nameAhead({.ignore = tank}), "glass");
  EXPECT_EQ(nameAhead({.triggers = true, .ignore = tank}), "zone");
  EXPECT_EQ(nameAhead({.mask = 1, .ignore = tank}), "wall");
  EXPECT_EQ(nameAhead({.accept = [](const WorldObject& found) { return found.name() == "turret"; }}), "turret");
}

TEST_F(Queries, PairsMustEachBeInTheOthersMask) {
  const auto a = solid("a", {.shape = Shape::box(), .layers = 1, .mask = 2}, Vec3(0));
  const auto b = solid("b", {.shape = Shape::box(), .layers = 2, .mask = 1}, {1, 0, 0});  // just touching
  solid("c", {.shape = Shape::box(), .layers = 2, .mask = 4}, Vec3(0));
  const std::vector<ObjectPair> pairs = collision.pairs();
  ASSERT_EQ(pairs.size(), 1u);
  EXPECT_EQ(pairs[0].first, a);
  EXPECT_EQ(pairs[0].second, b);
}

TEST_F(Queries, TheySeeEachChangeAtOnce) {
  const auto arm = object("arm");
  const auto hand = solid("hand", {Shape::box()}, {0, 0, -5}, object("wrist", arm));
  for (int round = 0; round < 2; ++round, engine.tick()) {
    EXPECT_EQ(nameAhead(), "hand");
    arm->setPosition({3, 0, 0});
    EXPECT_EQ(nameAhead(), "nothing");
    arm->setScale({7, 1, 1});
    EXPECT_EQ(nameAhead(), "hand");
    arm->setScale(1);
    world.root()->setPosition({-3, 0, 0});
    EXPECT_EQ(nameAhead(), "hand");
    world.root()->setPosition(Vec3(0));
    arm->setPosition(Vec3(0));
  }
  arm->destroy();
  EXPECT_EQ(nameAhead(), "nothing");
  engine.tick();
  EXPECT_EQ(object()->collider(), Collider{});
}

TEST_F(Queries, StillBoxesAreFoundByTheirOwnTraitsHoweverManyKindsThereAre) {
  std::vector<Ref<WorldObject>> boxes;
  for (int i = 0; i < 64; ++i) {
    const Collider collider{.shape = Shape::box(), .layers = 1u << i % 32, .friction = static_cast<float>(i)};
    boxes.push_back(solid(std::to_string(i), collider, {0, 0, -2 * (i + 1)}));
  }
  for (int i = 0; i < 64; ++i) {
    const std::optional<Hit> hit = collision.raycast({{0, 0, i < 32 ? 0 : -65}, kForward}, 100, {.mask = 1u << i % 32});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->object, boxes[i]);
    EXPECT_EQ(hit->point.z, 0.5f - static_cast<float>(2 * (i + 1)));
  }
  boxes[0]->setCollider({.shape = Shape::box(), .trigger = true});
  EXPECT_EQ(nameAhead(), "1");
}

TEST_F(Queries, ANewBoxThatIsPlacedAgainAfterAQueryIsHitWhereItNowIs) {
  const auto box = solid("box", {Shape::box()}, {0, 0, -5});
  EXPECT_EQ(collision.raycast({Vec3(0), kForward}).value().distance, 4.5f);
  box->setScale(0.5f);
  for (const float z : {-5.0f, -6.0f, -6.0625f, -6.0f}) {
    box->setPosition({0, 0, z});
    EXPECT_EQ(collision.raycast({Vec3(0), kForward}).value().distance, -z - 0.25f);
  }
}

// Enough to be shared among threads, with some that turn, rest or have no shape, which leave gaps in the lists.
TEST(ManyColliders, AllFollowTheirObjects) {
  Engine engine = Engine::create({.backend = Backend::Null, .threads = 2}).value();
  World& world = engine.world();
  const auto home = [](std::size_t i) { return Vec3(i % 150, 0, i / 150) * 2.0f; };
  std::vector<Ref<WorldObject>> boxes(18'000);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    boxes[i] = world.spawn();
    boxes[i]->setPosition(home(i));
    if (i % 11 != 0) boxes[i]->setShape(Shape::box());
  }
  engine.tick(3);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    boxes[i]->setPosition(home(i) + Vec3(0, i % 5, 0));
    if (i % 7 == 0) boxes[i]->setRotation(axisAngle(kUp, 1));
  }
  for (std::size_t i = 0; i < boxes.size(); i += 13) {
    if (i % 11 == 0) continue;
    const Hit hit = world.collision().raycast({home(i) + Vec3(0, 10, 0), -kUp}).value();
    ASSERT_EQ(hit.object, boxes[i]);
    ASSERT_NEAR(hit.point.y, static_cast<float>(i % 5) + 0.5f, 1e-4f);
    ASSERT_EQ(boxes[i]->bodyType(), i % 5 == 0 && i % 7 != 0 ? BodyType::Static : BodyType::Kinematic);
  }
}

TEST_F(Queries, AColliderKeepsItsTraitsWhileItHasNoShape) {
  const auto thing = solid("thing", {.layers = 8, .trigger = true, .friction = 0.1f}, {0, 0, -5});
  thing->setShape(Shape::sphere());
  EXPECT_EQ(thing->collider(), (Collider{.shape = Shape::sphere(), .layers = 8, .trigger = true, .friction = 0.1f}));
  thing->setShape({});
  EXPECT_EQ(thing->collider().layers, 8u);
  EXPECT_EQ(nameAhead({.triggers = true}), "nothing");
}

TEST_F(Queries, OfEqualHitsTheSameOneAlwaysWins) {
  std::vector<Ref<WorldObject>> twins(30);
  for (int i = 0; i < 30; ++i) twins[i] = solid(std::to_string(i), {Shape::box()}, {0, 0, -5});
  for (const auto& twin : twins) {
    EXPECT_EQ(nameAhead(), "0");
    twin->move({50, 0, 0});
    engine.tick();
    collision.nearest(Vec3(0));
    twin->move({-50, 0, 0});
  }
}

TEST_F(Queries, NumbersThatAreNotFiniteFindAndHideNothing) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto lost = solid("lost", {Shape::box()}, Vec3(nan));
  solid("gone", {Shape::sphere()}, Vec3(Collision::kAnyDistance));
  solid("flat", {Shape::fromMesh(world.meshes().box())}, {0, 0, -2})->setScale(0);
  const auto wall = solid("wall", {Shape::box()}, {0, 0, -9});
  EXPECT_EQ(nameAhead(), "wall");
  EXPECT_THAT(collision.overlap(Shape::sphere(1e9f), {}), ElementsAre(wall));
  EXPECT_THAT(collision.pairs(), IsEmpty());
  EXPECT_FALSE(collision.raycast({Vec3(nan), kUp}));
  EXPECT_FALSE(collision.raycast({Vec3(0), Vec3(0)}));
  EXPECT_FALSE(collision.raycast({}, nan));
  EXPECT_FALSE(collision.sweep(Shape::box(), {}, Vec3(nan)));
  EXPECT_FALSE(collision.sweep({}, {}, kForward * 20.0f));
  EXPECT_FALSE(collision.nearest(Vec3(nan)));
  lost->setPosition({0, 0, -3});
  EXPECT_EQ(nameAhead(), "lost");
}

class RandomWorld : public Queries {
 protected:
  void change() {
    std::erase(objects, nullptr);
    if (objects.size() < 60) objects.push_back(object());
    const auto pick = [&] { return objects[random.below(static_cast<std::uint32_t>(objects.size()))]; };
    const Ref<WorldObject> one = pick(), other = pick();
    Transform pose = randomPose(random, 4);
    pose.scale = Vec3(std::abs(pose.scale.x));  // so that the getters give the world's pose
    switch (random.below(12)) {
      case 0:
        return other->parent() == world.root() && one->children().empty() && one != other ? other->attach(one)
                                                                                          : one->detach();
      case 1:
        return random.chance(0.2f) ? one->destroy()
                                   : one->setShape(random.chance(0.2f) ? Shape() : randomShape(random));
      case 2: return one->setVelocity(random.between(Vec3(-3), Vec3(3)));
      case 3: return one->move(random.between(Vec3(-0.1f), Vec3(0.1f)));
      case 4: return engine.tick();
      case 5:
      case 6: return one->setShape(randomShape(random));
      default: return one->setTransform(pose);
    }
  }

  static PlacedShape placed(const WorldObject& object) {
    return {object.collider().shape,
            {object.worldPosition(), object.worldRotation(), Vec3(glm::length(object.worldMatrix()[0]))}};
  }

  template <class Test>
  void expectLeast(const std::optional<Hit>& hit, const Test& test) {
    float least = kNothing;
    for (const auto& object : objects) {
      if (!object || !object->collider().shape) continue;
      if (const auto found = test(placed(*object))) least = std::min(least, found->distance);
    }
    EXPECT_NEAR(hit ? hit->distance : kNothing, least, 1e-3f);
    hits += hit ? 1 : 0;
  }

  void expectOverlaps(const PlacedShape& probe) {
    std::vector<Ref<WorldObject>> expected;
    for (const auto& object : objects) {
      if (object && object->collider().shape && shapesTouch(probe, placed(*object))) expected.push_back(object);
    }
    EXPECT_THAT(collision.overlap(probe.shape, probe.pose), testing::UnorderedElementsAreArray(expected));
  }

  void expectPairs() {
    std::set<std::set<const WorldObject*>> expected, found;
    for (const auto& a : objects) {
      for (const auto& b : objects) {
        if (a && b && a.get() < b.get() && placed(*a).bounds().overlaps(placed(*b).bounds()) &&
            shapesTouch(placed(*a), placed(*b)))
          expected.insert({a.get(), b.get()});
      }
    }
    for (const ObjectPair& pair : collision.pairs())
      EXPECT_TRUE(found.insert({pair.first.get(), pair.second.get()}).second);
    EXPECT_EQ(found, expected);
  }

  static constexpr float kNothing = 99;
  Random random{3};
  std::vector<Ref<WorldObject>> objects;
  int hits = 0;
};

TEST_F(RandomWorld, EveryQueryGivesTheAnswerOfTestingEveryShape) {
  for (int round = 0; round < 250 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    for (std::uint32_t i = random.below(12); i > 0; --i) change();
    const Ray ray{random.between(Vec3(-7), Vec3(7)), randomDirection(random)};
    const PlacedShape probe{randomShape(random), randomPose(random, 7)};
    expectLeast(collision.raycast(ray, 12), [&](const PlacedShape& target) { return rayHit(ray, 12, target); });
    expectLeast(collision.nearest(ray.origin, 3),
                [&](const PlacedShape& target) { return nearestHit(ray.origin, 3, target); });
    expectLeast(collision.sweep(probe.shape, probe.pose, ray.direction * 6.0f),
                [&](const PlacedShape& target) { return sweepHit(probe, ray.direction, 6, target); });
    expectOverlaps(probe);
    if (round % 25 == 0) expectPairs();
  }
  EXPECT_GT(hits, 250);
}

}  // namespace
}  // namespace tercet::test
