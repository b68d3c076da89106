#include "support/world_fixture.h"

namespace tercet::test {
namespace {

class Poses : public WorldFixture {
 protected:
  static constexpr Vec3 kScales[] = {Vec3(1), Vec3(2), {1, 2, 3}, {-1, 1, 1}, {1, -2, 1}, {2, 2, -2}, Vec3(-1)};

  Ref<WorldObject> parent = object("parent"), child = object("child");
};

TEST_F(Poses, AWorldPoseIsCurrentJustAfterTheParentMoved) {
  parent->attach(child, {0, 0, -2});
  EXPECT_THAT(child->worldPosition(), isNear(0, 0, -2));
  parent->setTransform({{10, 0, 0}, yawPitchRoll(kPi / 2), Vec3(3)});
  EXPECT_THAT(child->worldPosition(), isNear(4, 0, 0));
  EXPECT_THAT(Vec3(child->worldMatrix()[3]), isNear(4, 0, 0));
  EXPECT_THAT(child->forward(), isNear(-kRight));
  EXPECT_THAT(child->right(), isNear(kForward));
}

TEST_F(Poses, ScatteredMovesReadBackAtOnceHoweverManyCameBefore) {
  Random random(1);
  std::vector<Ref<WorldObject>> objects(500);
  std::vector<Transform> expected(objects.size());
  for (Ref<WorldObject>& each : objects) each = world.spawn();
  for (int round = 0; round < 300; ++round) {
    std::size_t last = 0;
    for (std::uint32_t moves = random.below(100); moves > 0; --moves) {
      last = random.chance(0.2f) ? (last + random.below(2)) % objects.size() : random.below(objects.size());
      const Vec3 position = random.between(Vec3(-9), Vec3(9));
      const Quat rotation = axisAngle(kUp, random.between(-3, 3));
      switch (random.below(3)) {
        case 0: objects[last]->setPosition(expected[last].position = position); break;
        case 1: objects[last]->setRotation(expected[last].rotation = rotation); break;
        default: objects[last]->setPose(expected[last].position = position, expected[last].rotation = rotation);
      }
    }
    if (random.chance(0.3f)) {
      objects[last]->destroy();
      engine.tick();
      objects[last] = world.spawn();
      expected[last] = {};
    }
    for (const std::size_t i : {last, std::size_t{random.below(objects.size())}}) {
      ASSERT_EQ(objects[i]->position(), expected[i].position);
      ASSERT_THAT(objects[i]->forward(), isNear(expected[i].rotation * kForward));
    }
  }
}

TEST_F(Poses, AMoveInADestructorDoesNotReachWhatIsSpawnedInItsPlace) {
  const Ref<Probe> dying = probe("dying");
  const Ref<WorldObject> bystander = object();
  engine.tick();
  dying->whenFreed = [&] {
    for (int i = 0; i < 5; ++i) dying->setPose(Vec3(7 + i), kNoRotation);
    bystander->setPosition({1, 2, 3});
  };
  dying->destroy();
  engine.tick();
  EXPECT_EQ(probe("heir")->position(), Vec3(0));
  EXPECT_EQ(bystander->position(), Vec3(1, 2, 3));
}

TEST_F(Poses, MovingAndRotatingAreInTheParentsSpace) {
  child->setRotation(yawPitchRoll(0, kPi / 2));
  child->rotate(kUp, kPi / 2);
  child->move(kRight);
  EXPECT_THAT(child->rotation(), isNear(yawPitchRoll(kPi / 2, kPi / 2)));
  EXPECT_EQ(child->position(), kRight);
}

TEST_F(Poses, ARotationOfAnyLengthIsNormalised) {
  child->setRotation(yawPitchRoll(1) * 3.0f);
  EXPECT_THAT(child->rotation(), isNear(yawPitchRoll(1)));
}

TEST_F(Poses, KeepingTheLocalPoseChangesNoNumber) {
  const Transform local{{1, 2, 3}, yawPitchRoll(1, 2), {1, -2, 3}};
  child->setTransform(local);
  parent->setTransform({kUp, yawPitchRoll(2), {-1, 2, 5}});
  parent->attach(child, Keep::LocalPose);
  EXPECT_EQ(child->transform().matrix(), local.matrix());
  EXPECT_THAT(child->worldMatrix(), isNear(parent->worldMatrix() * local.matrix()));
}

TEST_F(Poses, KeepingTheWorldPoseKeepsTheMatrixWhenThereIsNoShear) {
  for (const Vec3 parentScale : kScales) {
    for (const Vec3 childScale : kScales) {
      parent->setTransform({{4, 5, 6}, yawPitchRoll(1), parentScale});
      child->setTransform({{1, 2, 3}, yawPitchRoll(1, kPi / 2), childScale});
      const Mat4 before = child->worldMatrix();
      parent->attach(child, Keep::WorldPose);
      EXPECT_THAT(child->worldMatrix(), isNear(before));
      child->detach();
      EXPECT_THAT(child->worldMatrix(), isNear(before));
      EXPECT_THAT(child->scale(), isNear(childScale));
    }
  }
}

TEST_F(Poses, KeepingTheWorldPoseKeepsPositionForwardAndUpUnderAnyScale) {
  const Quat rotation = yawPitchRoll(2, 0.5f, 0.3f);
  for (const Vec3 scale : kScales) {
    parent->setTransform({{4, 5, 6}, yawPitchRoll(1, 0.2f), scale});
    child->setTransform({{1, 2, 3}, rotation});
    parent->attach(child, Keep::WorldPose);
    EXPECT_THAT(child->worldPosition(), isNear(1, 2, 3));
    EXPECT_THAT(child->worldRotation(), isNear(rotation));
    child->detach();
    EXPECT_THAT(child->rotation(), isNear(rotation));
  }
}

TEST_F(Poses, ChangingHandsLeavesAScaleOfExactlyOne) {
  for (int i = 0; i < 100; ++i) {
    parent->rotate({1, 2, 3}, 0.7f);
    parent->attach(child, Keep::WorldPose);
    parent->rotate({3, 1, 2}, 0.4f);
    child->detach();
  }
  EXPECT_EQ(child->scale(), Vec3(1));
}

TEST_F(Poses, AWorldPoseCanBeSetUnderAnyScale) {
  parent->attach(child);
  for (const Vec3 scale : kScales) {
    parent->setTransform({{4, 5, 6}, yawPitchRoll(1, 0.2f), scale});
    child->setWorldPosition({1, 2, 3});
    child->setWorldRotation(yawPitchRoll(2, 0.5f, 0.3f));
    EXPECT_THAT(child->worldPosition(), isNear(1, 2, 3));
    EXPECT_THAT(child->worldRotation(), isNear(yawPitchRoll(2, 0.5f, 0.3f)));
    child->lookAt({4, 2, 7});
    EXPECT_THAT(child->forward(), isNear(0.6f, 0, 0.8f));
    EXPECT_THAT(child->up(), isNear(kUp));
  }
}

TEST_F(Poses, AParentScaledToNothingMakesNoNaN) {
  parent->setTransform({kUp, kNoRotation, Vec3(0)});
  child->setPosition(kRight);
  parent->attach(child, Keep::WorldPose);
  child->setWorldPosition({7, 7, 7});
  EXPECT_EQ(child->position(), kRight);
  child->detach();
  EXPECT_EQ(child->worldMatrix(), parent->worldMatrix());
}

TEST_F(Poses, KeepingTheWorldPoseKeepsTheWorldMotion) {
  for (const Vec3 scale : {Vec3(2), Vec3(2, 2, -2)}) {
    const Ref<WorldObject> carried = object(), free = object();
    for (const Ref<WorldObject>& body : {carried, free}) {
      body->setVelocity({1, 2, 3});
      body->setAcceleration({0, -9, 1});
      body->setAngularVelocity({1, 0, 2});
    }
    parent->setTransform({kUp, yawPitchRoll(1, 2), scale});
    parent->attach(carried, Keep::WorldPose);
    engine.tick(30);
    EXPECT_THAT(carried->worldMatrix(), isNear(free->worldMatrix()));
  }
}

TEST_F(Poses, WorldBoundsHoldTheLivingMeshesBelow) {
  EXPECT_TRUE(parent->worldBounds().empty());
  parent->attach(child, {3, 0, 0});
  parent->setScale({-2, 1, 1});
  child->setMesh(world.meshes().box());
  EXPECT_EQ(parent->worldBounds(), (Aabb{{-7, -0.5f, -0.5f}, {-5, 0.5f, 0.5f}}));
  child->destroy();
  EXPECT_TRUE(parent->worldBounds().empty());
}

TEST_F(Poses, AChainOfAHundredThousandParentsOverflowsNoStack) {
  constexpr int kLength = 100000;
  Ref<WorldObject> end = parent;
  for (int i = 0; i < kLength; ++i) {
    end = object("", end);
    end->setPosition(kUp);
  }
  end->setName("end");
  end->setMesh(world.meshes().box());
  end->attach(world.camera());
  probe("leaf", end);
  EXPECT_EQ(end->worldPosition(), Vec3(0, kLength, 0));
  EXPECT_EQ(parent->worldBounds().center(), Vec3(0, kLength, 0));
  EXPECT_EQ(parent->find("end"), end);
  EXPECT_EQ(world.find(end->path()), end);
  EXPECT_EQ(tickLog(), Log{"update leaf"});
  EXPECT_EQ(engine.draw().visibleObjects, 1U);
  parent->destroy();
  engine.tick();
  EXPECT_EQ(world.objectCount(), kRootAndCamera + 1);
  EXPECT_EQ(engine.draw().visibleObjects, 0U);
}

}  // namespace
}  // namespace tercet::test
