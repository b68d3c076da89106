#include "physics/yard.h"

namespace tercet::test {
namespace {

using Contacts = YardTest;
using ContactsAtRate = YardRateTest;
INSTANTIATE_TEST_SUITE_P(Hertz, ContactsAtRate, testing::Values(15, 60), testing::PrintToStringParamName());

std::vector<Shape> levelGrounds() {
  const Shape field = flatField();
  return {Shape::box({40, 1, 40}).centeredAt({0, -0.5f, 0}),
          Shape::convexHull(boxCorners({40, 1, 40})).centeredAt({0, -0.5f, 0}), field,
          trianglesOf(field.field()->mesh())};
}

// Each is one metre high as it comes to rest.
std::vector<Shape> solids() {
  return {Shape::box(), Shape::sphere(), Shape::capsule(0.5f, 2), Shape::convexHull(boxCorners(Vec3(1))),
          boxOfTriangles(Vec3(1))};
}

TEST_P(ContactsAtRate, EveryShapeComesToRestAtTheTrueSurfaceOfEveryOther) {
  for (const Shape& ground : levelGrounds()) {
    const Ref<WorldObject> below = fixture(ground, Vec3(0));
    std::vector<Ref<WorldObject>> dropped;
    for (const Shape& shape : solids()) {
      dropped.push_back(body(shape, {3.3f * float(dropped.size()) - 8, 2, 0.2f}, 1, axisAngle(kRight, kPi / 2)));
    }
    run(3);
    for (const Ref<WorldObject>& object : dropped) {
      SCOPED_TRACE(testing::Message() << int(object->collider().shape.kind()) << " on " << int(ground.kind()));
      EXPECT_NEAR(object->position().y, 0.5f, 0.001f);
      EXPECT_NEAR(object->position().z, 0.2f, 0.005f);
      EXPECT_TRUE(object->bodyAsleep());
      object->destroy();
    }
    below->destroy();
  }
}

TEST_F(Contacts, CentresAndScalesCount) {
  const Ref<WorldObject> ground = fixture(flatField().centeredAt(kUp), Vec3(0));
  ground->setScale({2, -1, 0.5f});
  const std::vector<Shape> shapes = solids();
  const float heights[] = {1.5f, 1.5f, 3, 1.5f, 1.5f};
  std::vector<Ref<WorldObject>> dropped;
  for (const Shape& shape : shapes) {
    dropped.push_back(body(shape.centeredAt({0.1f, 1, 0}), {8.0f * float(dropped.size()) - 16, 6, 0}));
    dropped.back()->setScale({-2, -3, 1});
  }
  run(2);
  for (std::size_t i = 0; i < shapes.size(); ++i)
    EXPECT_NEAR(dropped[i]->position().y, -1 + heights[i] + 3, 0.002f) << i;
}

TEST_F(Contacts, SmallAndFlatThingsRestToo) {
  floor();
  const Vec3 sheet[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
  const Ref<WorldObject> die = body(Shape::box(Vec3(0.016f)), {0, 0.3f, 0}, 0.004f, yawPitchRoll(1, 2, 3));
  const Ref<WorldObject> paper = body(Shape::convexHull(sheet), {2, 1, 0}, 0.1f, yawPitchRoll(0, 0.3f));
  const Ref<WorldObject> mountain = body(Shape::box(Vec3(20)), {30, 11, 0}, 1e10f);
  run(4);
  EXPECT_NEAR(die->position().y, 0.008f, 0.001f);
  EXPECT_NEAR(paper->position().y, 0, 0.002f);
  EXPECT_NEAR(mountain->position().y, 10, 0.002f);
  EXPECT_TRUE(die->bodyAsleep() && paper->bodyAsleep() && mountain->bodyAsleep());
}

TEST_P(ContactsAtRate, ABoxOnAGentleSlopeDoesNotCreepAndSleeps) {
  const Quat tilt = slope(10)->rotation();
  fixture(flatField(), {0, 0, 100}, tilt);
  for (const float z : {0.0f, 100.3f}) {
    const Vec3 start = Vec3(0, 0, z) + tilt * kUp * 0.5f;
    const Ref<WorldObject> sleeper = body(Shape::box(), start, 1, tilt),
                           watcher = body(Shape::box(), start + kForward * 3.0f, 1, tilt);
    watcher->setBody({.mass = 1, .canSleep = false});
    run(30);
    EXPECT_TRUE(sleeper->bodyAsleep());
    EXPECT_FALSE(watcher->bodyAsleep());
    EXPECT_THAT(sleeper->position(), isNear(start, 0.001f));
    EXPECT_THAT(watcher->position(), isNear(start + kForward * 3.0f, 0.001f));
  }
}

TEST_P(ContactsAtRate, AStackOfTenBoxesStandsAndSleeps) {
  floor();
  Random random(5);
  std::vector<Ref<WorldObject>> tidy, untidy;
  for (float y = 0.5f; y < 10; ++y) {
    tidy.push_back(body(Shape::box(), {0, y, 0}));
    untidy.push_back(body(Shape::box(), Vec3(5, y * 1.02f, 0) + random.between({-0.05f, 0, -0.05f}, {0.05f, 0, 0.05f}),
                          1, axisAngle(kUp, random.between(-0.5f, 0.5f))));
  }
  const Vec3 top = untidy.back()->position();
  run(4);
  EXPECT_THAT(tidy.back()->position(), isNear(Vec3(0, 9.5f, 0), 0.02f));
  EXPECT_THAT(untidy.back()->position(), isNear(Vec3(top.x, 9.5f, top.z), 0.05f));
  for (std::size_t i = 0; i < 10; ++i) EXPECT_TRUE(tidy[i]->bodyAsleep() && untidy[i]->bodyAsleep()) << i;
}

TEST_P(ContactsAtRate, FrictionIsTheGeometricMean) {
  setSurface(floor(), 0.8f);
  const Ref<WorldObject> box = body(Shape::box(), {0, 0.5f, 0});
  setSurface(box, 0.2f);
  box->setVelocity({3, 0, 4});
  run(2);
  EXPECT_THAT(box->position(), isNear(Vec3(0.6f, 0, 0.8f) * (25 / (2 * 0.4f * kGravity)) + kUp * 0.5f, 0.05f));
}

TEST_P(ContactsAtRate, BounceIsTheGreaterOfTheTwo) {
  setSurface(floor(), 0.5f, 0.8f);
  const Ref<WorldObject> ball = body(Shape::sphere(), {0, 5.5f, 0});
  setSurface(ball, 0.5f, 0.1f);
  run(1.2f);
  const float peak = ball->position().y - 0.5f + ball->velocity().y * ball->velocity().y / (2 * kGravity);
  EXPECT_NEAR(peak, 5 * 0.8f * 0.8f, 0.03f);
}

TEST_F(Contacts, BallsPartAtARightAngleAndKeepTheirMomentum) {
  weightless();
  for (const float speed : {2.0f, 15.0f, 300.0f}) {
    const Vec3 at(0, speed * 10, 0);
    const Ref<WorldObject> cue = body(Shape::sphere(), at - kRight * 3.0f),
                           target = body(Shape::sphere(), at + Vec3(0, 0, 0.6f));
    setSurface(cue, 0, 1);
    cue->setVelocity({speed, 0, 0});
    run(2);
    EXPECT_THAT(target->velocity() / speed, isNear(Vec3(0.64f, 0, 0.48f), 0.01f)) << speed;
    EXPECT_THAT((cue->velocity() + target->velocity()) / speed, isNear(kRight));
  }
}

TEST_F(Contacts, NothingCatchesOnTheInnerEdgesOfTheGround) {
  const Shape field = flatField(80);
  const auto slideOver = [&](float z) {
    for (const float speed : {1.0f, 6.0f, 30.0f}) {
      for (const Shape& shape : solids()) {
        const Ref<WorldObject> slider = body(shape, {-15, 0.5f, z}, 1, yawPitchRoll(0.3f, kPi / 2));
        setSurface(slider, 0);
        slider->setVelocity({speed, 0, speed / 30});
        run(1);
        SCOPED_TRACE(testing::Message() << int(shape.kind()) << " at " << speed << " over " << z);
        EXPECT_THAT(slider->position(), isNear(Vec3(speed - 15, 0.5f, z + speed / 30), 0.02f));
        EXPECT_THAT(slider->angularVelocity(), isNear(Vec3(0), 0.02f));
        slider->destroy();
      }
    }
  };
  fixture(field, Vec3(0));
  slideOver(0);
  fixture(trianglesOf(field.field()->mesh()), {0, 0, 100});
  slideOver(100);
  for (float x = -18; x < 20; ++x) fixture(Shape::box({1, 1, 8}), {x, -0.5f, 50});
  slideOver(50);
}

TEST_P(ContactsAtRate, AFastShellHitsAThinWall) {
  const Vec3 size(0.02f, 4, 4);
  for (const Shape& shape : {Shape::sphere(0.05f), Shape::box(Vec3(0.1f)), Shape::capsule(0.05f, 0.3f)}) {
    for (const Shape& wallShape : {Shape::box(size), boxOfTriangles(size)}) {
      for (const float bounce : {0.0f, 0.5f}) {
        SCOPED_TRACE(testing::Message() << int(shape.kind()) << " at " << int(wallShape.kind()) << ", bounce "
                                        << bounce);
        const Ref<WorldObject> wall = fixture(wallShape, {20, 0, 0});
        const Ref<Listener> shell = body<Listener>(shape, {0, 0.7f, 0.2f}, 2);
        setSurface(shell, 0.5f, bounce);
        shell->setVelocity({500, 0, 0});
        run(0.2f);
        ASSERT_EQ(shell->begun.size(), 1u);
        const Contact& contact = shell->begun[0];
        EXPECT_EQ(contact.other, wall);
        EXPECT_NEAR(contact.point.x, 19.99f, 0.002f);
        EXPECT_THAT(contact.point, isNear(Vec3(19.99f, 0.69f, 0.2f), 0.03f));
        EXPECT_THAT(contact.normal, isNear(-1, 0, 0));
        EXPECT_NEAR(contact.impulse, 1000 * (1 + bounce), 5);
        EXPECT_NEAR(shell->velocity().x, -500 * bounce, 2);
        EXPECT_LT(shell->position().x, 19.945f);
        wall->destroy();
        shell->destroy();
      }
    }
  }
}

TEST_F(Contacts, AFastShellThatPassesCloseByHitsNothing) {
  weightless();
  fixture(Shape::box(), {10, 0, 0});
  fixture(boxOfTriangles(Vec3(1)), {20, 0, 0});
  const Ref<Listener> shell = body<Listener>(Shape::sphere(0.05f), {0, 0.56f, 0});
  shell->setVelocity({500, 0, 0});
  run(0.1f);
  EXPECT_THAT(shell->position(), isNear(50, 0.56f, 0));
  EXPECT_TRUE(shell->begun.empty());
}

TEST_F(Contacts, FastShellsHitSleepersAndEachOther) {
  weightless();
  const Ref<WorldObject> plate = body(Shape::box({0.02f, 1, 1}), {20, 0, 0}, 9);
  run(1);
  ASSERT_TRUE(plate->bodyAsleep());
  const auto fire = [&](Vec3 from, float speed) {
    const Ref<WorldObject> shell = body(Shape::sphere(0.05f), from);
    shell->setVelocity({speed, 0, 0});
    return shell;
  };
  const Ref<WorldObject> shell = fire(Vec3(0), 500), left = fire({0, 5, 0}, 500), right = fire({30, 5, 0}, -300);
  run(0.2f);
  EXPECT_THAT(plate->velocity(), isNear(Vec3(50, 0, 0), 0.1f));
  EXPECT_LT(shell->position().x, plate->position().x);
  EXPECT_THAT(left->velocity(), isNear(Vec3(100, 0, 0), 0.1f));
  EXPECT_THAT(right->velocity(), isNear(Vec3(100, 0, 0), 0.1f));
}

TEST_F(Contacts, NothingThrownAboutInAThinRoomGetsOut) {
  Random random(11);
  fixture(boxOfTriangles(Vec3(6)), Vec3(0));
  for (int axis = 0; axis < 6; ++axis) {
    Vec3 size(6), at(20, 0, 0);
    size[axis / 2] = 0.02f;
    at[axis / 2] += axis % 2 ? 3 : -3;
    fixture(Shape::box(size), at);
  }
  const std::vector<Shape> shapes = solids();
  std::vector<Ref<WorldObject>> thrown;
  for (std::size_t i = 0; i < 40; ++i) {
    thrown.push_back(
        body(shapes[i / 2 % shapes.size()], random.between(Vec3(-2), Vec3(2)) + kRight * float(i % 2 * 20)));
    thrown.back()->setScale(random.between(Vec3(0.1f), Vec3(0.6f)));
    setSurface(thrown.back(), 0.5f, random.unit());
  }
  for (int round = 0; round < 20; ++round) {
    for (const Ref<WorldObject>& object : thrown)
      object->setVelocity(random.between(Vec3(-300), Vec3(300)) * random.unit());
    engine.tick(15);
  }
  for (std::size_t i = 0; i < thrown.size(); ++i)
    EXPECT_THAT(thrown[i]->position(), isNear(kRight * float(i % 2 * 20), 3)) << i;
}

TEST_F(Contacts, APileOnRoughGroundSettlesWithNothingSunkOrFloating) {
  Random random(2);
  HeightField field{25, 25, {}, Vec2(24)};
  for (int i = 0; i < 25 * 25; ++i)
    field.heights.push_back(0.3f * glm::length(Vec2(i % 25, i / 25) - 12.0f) + random.unit() * 0.4f);
  fixture(Shape::heightField(field), Vec3(0));
  std::vector<Vec3> rock(20);
  for (Vec3& point : rock) point = random.between(Vec3(-0.6f), Vec3(0.6f));
  std::vector<Shape> shapes = solids();
  shapes.back() = Shape::convexHull(rock);
  std::vector<Ref<WorldObject>> pile;
  for (std::size_t i = 0; i < 60; ++i) {
    const Quat turn = yawPitchRoll(random.between(0, 6), random.between(0, 6));
    pile.push_back(
        body(shapes[i % shapes.size()], random.between(Vec3(-2, 2, -2), Vec3(2, 16, 2)), random.between(1, 10), turn));
    pile.back()->setScale(random.between(Vec3(0.4f), Vec3(1)));
    pile.back()->setBody({.mass = pile.back()->body().mass, .angularDamping = 0.5f});
  }
  run(20);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
  for (const Ref<WorldObject>& object : pile) {
    Transform pose = object->transform();
    for (const Hit& hit : world.collision().penetrations(object->collider().shape, pose, {.ignore = object}))
      EXPECT_LT(hit.distance, 0.012f);
    pose.position.y -= 0.004f;
    EXPECT_FALSE(world.collision().overlap(object->collider().shape, pose, {.ignore = object}).empty());
  }
}

TEST_F(Contacts, TriggersAndOtherLayersStopNothing) {
  const Shape slab = Shape::box({4, 0.5f, 4});
  fixture(slab, Vec3(0))->setCollider({.shape = slab, .trigger = true});
  fixture(slab, {0, -2, 0})->setCollider({.shape = slab, .mask = 2});
  const Ref<WorldObject> ghost = body(slab, {0, -4, 0});
  ghost->setCollider({.shape = slab, .layers = 0});
  ghost->setBody({.mass = 1, .gravityScale = 0});
  const Ref<Listener> ball = body<Listener>(Shape::sphere(), {0, 2, 0});
  run(2);
  EXPECT_NEAR(ball->velocity().y, -2 * kGravity, 1e-3f);
  EXPECT_TRUE(ball->begun.empty());
  EXPECT_EQ(ball->entered, 1);
}

TEST_P(ContactsAtRate, PlatformsCarryBodiesHoweverTheyAreMoved) {
  const Shape slab = Shape::box({8, 1, 8});
  const Ref<WorldObject> byVelocity = fixture(slab, Vec3(0)), byHand = fixture(slab, {0, 0, 20}),
                         byParent = fixture(slab, {0, 0, 40});
  const Ref<WorldObject> parent = world.spawn(), turning = fixture(slab, {0, 0, 60});
  parent->attach(byParent);
  std::vector<Ref<WorldObject>> boxes;
  for (const float z : {0.0f, 20.0f, 40.0f, 60.0f}) boxes.push_back(body(Shape::box(), {2, 1, z}));
  run(1);

  const Vec3 velocity(0.5f, 1, 0);
  byVelocity->setVelocity(velocity);
  parent->setVelocity(velocity);
  world.everyTick([&](float seconds) { byHand->move(velocity * seconds); });
  turning->setAngularVelocity({0, kPi / 8, 0});
  run(4);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_THAT(boxes[i]->position(), isNear(Vec3(4, 5, 20 * float(i)), 0.02f)) << i;
    EXPECT_THAT(boxes[i]->velocity(), isNear(velocity, 0.005f)) << i;
  }
  EXPECT_THAT(boxes[3]->position(), isNear(Vec3(0, 1, 58), 0.07f));
}

TEST_P(ContactsAtRate, AMovingColliderPushesAndIsNotPushed) {
  floor();
  const Ref<WorldObject> box = body(Shape::box(), {3, 0.5f, 0}, 1000), ball = body(Shape::sphere(0.1f), {30, 9, 0});
  ball->setBody({.mass = 1, .gravityScale = 0});
  const Ref<WorldObject> ram = fixture(Shape::box(), {0, 0.5f, 0}), bat = fixture(Shape::box({0.05f, 1, 1}), {0, 9, 0});
  run(1);
  ram->setVelocity({2, 0, 0});
  bat->setVelocity({100, 0, 0});
  run(2);
  EXPECT_THAT(ram->position(), isNear(4, 0.5f, 0));
  EXPECT_THAT(box->position(), isNear(Vec3(5, 0.5f, 0), 0.01f));
  EXPECT_NEAR(ball->velocity().x, 100, 0.1f);
  EXPECT_GT(ball->position().x, bat->position().x);
}

TEST_F(Contacts, ATeleportGivesNoVelocity) {
  weightless();
  const Ref<WorldObject> box = body(Shape::box(), Vec3(0)), ram = fixture(Shape::box(), {-9, 0, 0});
  run(1);
  ram->teleport({-0.8f, 0, 0});
  run(1);
  EXPECT_THAT(box->position(), isNear(Vec3(0.2f, 0, 0), 0.005f));
  EXPECT_THAT(box->velocity(), isNear(0, 0, 0));
}

}  // namespace
}  // namespace tercet::test
