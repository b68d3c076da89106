// The exact tests, against formulae and against each other.
#include "physics/shape_tests.h"
#include "random_shapes.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using detail::nearestHit;
using detail::PlacedShape;
using detail::rayHit;
using detail::ShapeHit;
constexpr float kFar = 1000;

PlacedShape movedBy(PlacedShape placed, Vec3 offset) {
  placed.pose.position += offset;
  return placed;
}

// By the separating axis theorem; negative if they are apart.
float overlapOfBoxes(const PlacedShape& a, const PlacedShape& b) {
  const Mat3 first = glm::mat3_cast(a.pose.rotation), second = glm::mat3_cast(b.pose.rotation);
  std::vector<Vec3> axes;
  for (int i = 0; i < 3; ++i) {
    axes.insert(axes.end(), {first[i], second[i]});
    for (int j = 0; j < 3; ++j) {
      if (const Vec3 across = glm::cross(first[i], second[j]); glm::length(across) > 1e-3f)
        axes.push_back(glm::normalize(across));
    }
  }
  float least = kFar;
  for (const Vec3 axis : axes) {
    const float reach =
        glm::dot(glm::abs(axis * first), a.halfSize()) + glm::dot(glm::abs(axis * second), b.halfSize());
    least = std::min(least, reach - std::abs(glm::dot(axis, a.center() - b.center())));
  }
  return least;
}

class Shapes : public WorldFixture {
 protected:
  Random random{7};
};

TEST_F(Shapes, BoxesOverlapByWhatTheSeparatingAxesSay) {
  int overlapping = 0;
  for (int i = 0; i < 2000; ++i) {
    const PlacedShape a{randomShape(random, 1), randomPose(random, 0.8f)},
        b{randomShape(random, 1), randomPose(random, 0.8f)};
    const float expected = overlapOfBoxes(a, b);
    if (std::abs(expected) < 1e-4f) continue;
    const std::optional<ShapeHit> hit = deepestHit(a, b);
    ASSERT_EQ(shapesTouch(a, b), expected > 0) << i;
    ASSERT_EQ(hit.has_value(), expected > 0) << i;
    if (hit) ASSERT_NEAR(hit->distance, expected, 2e-5f) << i;
    overlapping += hit ? 1 : 0;
  }
  EXPECT_GT(overlapping, 500);
}

TEST_F(Shapes, TheNearestPointIsThatOfTheFormula) {
  for (int i = 0; i < 1500; ++i) {
    const PlacedShape placed{randomShape(random, 3), randomPose(random, 2)};
    const Vec3 point = random.between(Vec3(-3), Vec3(3)), half = placed.halfSize();
    const Vec3 local = glm::conjugate(placed.pose.rotation) * (point - placed.center());
    const float radius = placed.shape.kind() == Shape::Kind::Box ? 0 : half.x;
    const float expected =
        std::max(glm::distance(local, glm::clamp(local, radius - half, half - radius)) - radius, 0.0f);
    const ShapeHit hit = nearestHit(point, kFar, placed).value();
    ASSERT_NEAR(hit.distance, expected, 1e-5f) << i;
    ASSERT_THAT(hit.point + hit.normal * hit.distance, isNear(point)) << i;
  }
}

TEST_F(Shapes, ABoxItsHullAndItsTrianglesAreHitAlike) {
  const MeshPtr mesh = world.meshes().box({1, 2, 3});
  const Shape kinds[] = {Shape::fromMesh(mesh, Shape::Kind::ConvexHull), Shape::fromMesh(mesh)};
  EXPECT_EQ(kinds[0].points().size(), 8u);
  int hits = 0;
  for (int i = 0; i < 600; ++i) {
    const Transform pose = randomPose(random, 1);
    const Vec3 from = randomDirection(random) * 9.0f;
    const Ray ray{from, glm::normalize(random.between(Vec3(-2), Vec3(2)) - from)};
    const PlacedShape box{Shape::fromMesh(mesh, Shape::Kind::Box), pose};
    const PlacedShape moving = movedBy({randomShape(random, 4), randomPose(random, 0)}, from);
    const auto expected = rayHit(ray, kFar, box), swept = sweepHit(moving, ray.direction, kFar, box);
    hits += expected ? 1 : 0;
    for (const Shape& shape : kinds) {
      const auto hit = rayHit(ray, kFar, {shape, pose}), sweep = sweepHit(moving, ray.direction, kFar, {shape, pose});
      ASSERT_EQ(hit.has_value(), expected.has_value()) << i;
      ASSERT_EQ(sweep.has_value(), swept.has_value()) << i;
      if (hit) ASSERT_NEAR(hit->distance, expected->distance, 1e-3f) << i;
      if (hit) ASSERT_THAT(hit->normal, isNear(expected->normal, 1e-3f)) << i;
      if (sweep) ASSERT_NEAR(sweep->distance, swept->distance, 1e-3f) << i;
      ASSERT_NEAR(nearestHit(from, kFar, {shape, pose})->distance, nearestHit(from, kFar, box)->distance, 1e-4f) << i;
    }
  }
  EXPECT_GT(hits, 150);
}

TEST_F(Shapes, AHeightFieldCollidesAsTheMeshThatDrawsIt) {
  int hits = 0;
  for (int i = 0; i < 400; ++i) {
    const HeightField field = randomField(random);
    const Transform pose = randomPose(random, 0.5f);
    const Ray ray{random.between(Vec3(-1), Vec3(1)), randomDirection(random)};
    const auto hit = rayHit(ray, kFar, {Shape::heightField(field), pose});
    const auto drawn = rayHit(ray, kFar, {Shape::fromMesh(world.meshes().create(field.mesh())), pose});
    ASSERT_EQ(hit.has_value(), drawn.has_value()) << i;
    if (hit) ASSERT_EQ(hit->distance, drawn->distance) << i;
    hits += hit ? 1 : 0;
  }
  EXPECT_GT(hits, 50);

  const HeightField ramp{3, 2, {0, 1, 2, 0, 1, 2}, {4, 10}};
  EXPECT_THAT(ramp.mesh().normals[1], isNear(glm::normalize(Vec3(-0.5f, 1, 0))));
  EXPECT_THAT(rayHit({{1, 9, 4}, -kUp}, kFar, PlacedShape{Shape::heightField(ramp)})->point, isNear(1, 1.5f, 4));
}

TEST_F(Shapes, NoRaySlipsThroughTheEdgesOrCornersOfTerrain) {
  const PlacedShape ground{Shape::heightField({9, 9, std::vector<float>(81, 0.3f), {8, 8}})};
  for (int i = 0; i < 500; ++i) {
    const Vec3 goal = glm::round(random.between(Vec3(-7), Vec3(7))) * Vec3(0.5f, 0, 0.5f) + kUp * 0.3f;
    const Vec3 direction = i % 2 == 0 ? -kUp : glm::normalize(randomDirection(random) - kUp * 1.5f);
    ASSERT_NEAR(rayHit({goal - direction * 3.0f, direction}, kFar, ground).value().distance, 3, 1e-4f) << i;
  }
}

TEST_F(Shapes, ASweepOfAnyShapeStopsWhereItFirstTouchesAnyOther) {
  int hits = 0;
  for (int i = 0; i < 700; ++i) {
    const Vec3 from = randomDirection(random) * 10.0f,
               direction = glm::normalize(random.between(Vec3(-2), Vec3(2)) - from);
    const PlacedShape moving = movedBy({randomShape(random), randomPose(random, 0)}, from);
    const PlacedShape target{randomShape(random), randomPose(random, 0.5f)};
    const std::optional<ShapeHit> hit = sweepHit(moving, direction, 20, target);
    for (int step = 1; step < 40; ++step) {
      const float gone = (hit ? hit->distance - 0.002f : 20) * static_cast<float>(step) / 39;
      ASSERT_FALSE(shapesTouch(movedBy(moving, direction * gone), target)) << i;
    }
    if (!hit) continue;
    ++hits;
    const PlacedShape arrived = movedBy(moving, direction * hit->distance);
    ASSERT_TRUE(shapesTouch(arrived, target, 1e-4f)) << i;
    ASSERT_LT(nearestHit(hit->point, kFar, arrived)->distance, 1e-3f) << i;
    ASSERT_LT(nearestHit(hit->point, kFar, target)->distance, 1e-4f) << i;
    ASSERT_LT(glm::dot(hit->normal, direction), 0) << i;
    ASSERT_FALSE(sweepHit(moving, direction, hit->distance - 0.002f, target)) << i;
  }
  EXPECT_GT(hits, 300);
}

TEST_F(Shapes, ARayIsASweptPoint) {
  for (int i = 0; i < 1000; ++i) {
    const PlacedShape target{randomShape(random), randomPose(random, 0.5f)};
    const Vec3 from = randomDirection(random) * 8.0f;
    const Ray ray{from, glm::normalize(random.between(Vec3(-1), Vec3(1)) - from)};
    const auto hit = rayHit(ray, kFar, target),
               swept = sweepHit({Shape::sphere(0), {from}}, ray.direction, kFar, target);
    ASSERT_EQ(hit.has_value(), swept.has_value()) << i;
    if (hit) ASSERT_NEAR(hit->distance, swept->distance, 1e-3f) << i;
    if (hit) ASSERT_THAT(hit->normal, isNear(swept->normal, 5e-3f)) << i;
    if (hit) ASSERT_TRUE(detail::withTouchingMargin(target.bounds(), 1e-4f).contains({hit->point, hit->point})) << i;
  }
}

TEST_F(Shapes, MovingByTheDepthFreesAConvexShapeAndNoLessDoes) {
  for (int i = 0; i < 1500; ++i) {
    const float reach = i % 5 == 0 ? 0 : 0.5f;  // some on the very same spot
    const PlacedShape a{randomShape(random, 4), randomPose(random, reach)},
        b{randomShape(random, 4), randomPose(random, reach)};
    const std::optional<ShapeHit> hit = deepestHit(a, b);
    if (!hit || hit->distance < 0.01f) continue;
    ASSERT_FALSE(shapesTouch(movedBy(a, hit->normal * (hit->distance + 1e-4f)), b)) << i;
    for (const Vec3 way : {hit->normal, randomDirection(random), randomDirection(random)})
      ASSERT_TRUE(shapesTouch(movedBy(a, way * (hit->distance - 1e-4f)), b)) << i;
    ASSERT_LT(nearestHit(hit->point, kFar, b)->distance, 1e-4f) << i;
  }
}

TEST_F(Shapes, WhatRestsOnAFloorCanSlideOrRiseButNotSink) {
  const Shape floors[] = {Shape::box({2000, 1, 2000}).centeredAt({0, -0.5f, 0}),
                          Shape::fromMesh(world.meshes().plane({2000, 2000}))};
  for (const Shape& floor : floors) {
    for (const Shape& shape : {Shape::box(), Shape::sphere(), Shape::capsule(0.25f, 1)}) {
      const PlacedShape resting{shape, {{700, 0.5f, 300}}};
      EXPECT_TRUE(shapesTouch(resting, {floor}));
      EXPECT_FALSE(sweepHit(resting, kRight, 5, {floor}));
      EXPECT_FALSE(sweepHit(resting, kUp, 5, {floor}));
      const ShapeHit down = sweepHit(resting, glm::normalize(Vec3(1, -0.1f, 0)), 5, {floor}).value();
      EXPECT_EQ(down.distance, 0);
      EXPECT_THAT(down.normal, isNear(kUp));
    }
  }
}

TEST_F(Shapes, RoundShapesFitAMesh) {
  const MeshPtr mesh = world.meshes().create({.positions = {{1, 0, 0}, {3, 0, 0}, {2, 6, 0}}});
  EXPECT_EQ(Shape::fromMesh(mesh, Shape::Kind::Box).bounds(), mesh->bounds());
  EXPECT_THAT(Shape::fromMesh(mesh, Shape::Kind::Sphere).size(), isNear(Vec3(2 * std::sqrt(10.0f))));
  const Shape capsule = Shape::fromMesh(mesh, Shape::Kind::Capsule);
  EXPECT_THAT(capsule.size(), isNear(2, 8, 2));
  EXPECT_THAT(capsule.center(), isNear(2, 3, 0));
  EXPECT_FALSE(Shape::fromMesh(nullptr));
}

TEST_F(Shapes, ImpossibleMeasurementsStopTheProgram) {
  EXPECT_DEATH(Shape::sphere(-1), "radius cannot be -1");
  EXPECT_DEATH(Shape::triangleMesh({{Vec3(0), Vec3(1)}}, {{0, 1, 2}}), "three indices");
  EXPECT_DEATH(Shape::heightField({2, 2, {0, 0, 0}}), "2 by 2, and 3 heights");
  EXPECT_DEATH(object()->setCollider({.bounce = 2}), "bounce from 0 to 1");
}

}  // namespace
}  // namespace tercet::test
