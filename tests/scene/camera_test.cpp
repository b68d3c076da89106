#include "support/world_fixture.h"

namespace tercet::test {
namespace {

class Cameras : public WorldFixture {
 protected:
  Vec2 onScreen(Vec3 point) const { return camera->worldToScreen(point).value_or(Vec2(NAN)); }

  Ref<Camera> camera = world.camera();
};

TEST_F(Cameras, TheFirstStandsBackAndLooksAlongMinusZ) {
  EXPECT_EQ(camera->worldPosition(), Vec3(0, 0, 5));
  EXPECT_EQ(camera->forward(), kForward);
  EXPECT_EQ(camera->right(), kRight);
  EXPECT_EQ(camera->visibleLayers(), kAllLayers);
}

TEST_F(Cameras, LookingAtAPointCentresItAndKeepsTheHorizonLevel) {
  camera->lookAt({3, 4, 5});
  EXPECT_THAT(camera->forward(), isNear(0.6f, 0.8f, 0));
  EXPECT_THAT(camera->right(), isNear(0, 0, 1));
  EXPECT_THAT(onScreen({3, 4, 5}), isNear(Vec2(400, 200), 0.01f));
  camera->lookAt(camera->worldPosition());
  EXPECT_THAT(camera->forward(), isNear(0.6f, 0.8f, 0));
}

TEST_F(Cameras, LookStraightUpAndDown) {
  for (const Vec3 direction : {kUp, -kUp}) {
    camera->lookAt(camera->position() + direction);
    EXPECT_THAT(camera->forward(), isNear(direction));
    EXPECT_THAT(camera->right(), isNear(kRight));
  }
}

TEST_F(Cameras, ANewUpRollsAtOnceAndHoldsForLookAt) {
  camera->setWorldUp({2, 0, 0});
  EXPECT_THAT(camera->forward(), isNear(kForward));
  EXPECT_THAT(camera->up(), isNear(kRight));
  camera->lookAt({0, 9, 0});
  EXPECT_THAT(camera->up(), isNear(kRight));
}

TEST_F(Cameras, PerspectiveRaysFanOutFromTheNearPlane) {
  camera->setPerspective(kPi / 2, 1, 100);
  const Ray topLeft = camera->screenToRay({0, 0});
  EXPECT_THAT(topLeft.origin, isNear(-2, 1, 4));
  EXPECT_THAT(topLeft.direction, isNear(glm::normalize(Vec3(-2, 1, -1))));
}

TEST_F(Cameras, OrthographicRaysAreParallel) {
  camera->setOrthographic(10, 1, 100);
  const Ray bottomRight = camera->screenToRay({800, 400});
  EXPECT_THAT(bottomRight.origin, isNear(10, -5, 4));
  EXPECT_THAT(bottomRight.direction, isNear(kForward));
}

TEST_F(Cameras, ARayLeadsBackToItsPixelWhateverTheLensAndTheParent) {
  const Ref<WorldObject> parent = object();
  parent->setTransform({{1, 2, 3}, yawPitchRoll(1, 0.5f), {-1, 2, 3}});
  parent->attach(camera);
  camera->setRotation(yawPitchRoll(0.3f, 0.2f, 0.1f));
  for (const Lens& lens : {Lens{}, Lens{true, 10, -5, 50}}) {
    camera->setLens(lens);
    const Vec3 point = camera->screenToRay({123, 345}).at(20);
    EXPECT_THAT(onScreen(point), isNear(Vec2(123, 345), 0.01f));
    EXPECT_TRUE(camera->frustum().contains({point, point}));
  }
}

TEST_F(Cameras, APointBeforeTheNearPlaneHasNoPlaceOnTheScreen) {
  EXPECT_FALSE(camera->worldToScreen({0, 0, 9}));
  EXPECT_FALSE(camera->worldToScreen({0, 0, 4.95f}));
}

TEST_F(Cameras, FollowTheSizeOfThePicture) {
  engine.send(InputEvent::resize(100, 300));
  engine.tick();
  EXPECT_THAT(onScreen(Vec3(0)), isNear(Vec2(50, 150)));
}

TEST_F(Cameras, AnImpossibleLensStopsTheProgram) {
  EXPECT_DEATH(camera->setPerspective(60), "radians.. converts degrees");
  EXPECT_DEATH(camera->setPerspective(1, 0, 10), "cannot see from 0 to 10");
  EXPECT_DEATH(camera->setOrthographic(1, 10, 5), "cannot see from 10 to 5");
  EXPECT_DEATH(camera->setOrthographic(0), "cannot be 0 metres high");
}

TEST_F(Cameras, TheWorldsCameraOutlivesItsParentAndSeesWhatItSaw) {
  for (const Vec3 scale : {Vec3(1), Vec3(1, 2, 3), Vec3(1, 1, -1), Vec3(0)}) {
    const Ref<WorldObject> tank = object(), turret = object("", tank);
    tank->setTransform({{1, 2, 3}, yawPitchRoll(1), scale});
    turret->attach(camera, {0, 4, 9});
    camera->setRotation(yawPitchRoll(0.3f, -0.4f));
    const Mat4 view = camera->viewMatrix();
    tank->destroy();
    engine.tick();
    ASSERT_EQ(world.camera(), camera);
    EXPECT_EQ(camera->parent(), world.root());
    EXPECT_THAT(camera->viewMatrix(), isNear(view));
    EXPECT_EQ(camera->scale(), Vec3(1));
  }
}

TEST_F(Cameras, TheWorldsCameraStaysWhereItIsWhenAttachedToADestroyedObject) {
  const Ref<WorldObject> wreck = object();
  wreck->destroy();
  wreck->attach(camera, {0, 4, 9});
  engine.tick();
  ASSERT_TRUE(camera);
  EXPECT_EQ(camera->worldPosition(), Vec3(0, 0, 5));
}

TEST_F(Cameras, AnyOtherCameraGoesWithItsParent) {
  const Ref<WorldObject> tank = object();
  tank->attach(camera);
  world.setCamera(world.spawn<Camera>());
  tank->destroy();
  EXPECT_FALSE(camera);
}

TEST_F(Cameras, ADestroyedCameraIsReplacedByOneWithTheSameView) {
  camera->setPose({1, 2, 3}, yawPitchRoll(1));
  camera->setOrthographic(7);
  camera->setVisibleLayers(6);
  const Mat4 view = camera->projectionMatrix() * camera->viewMatrix();
  engine.tick();
  camera->destroy();
  engine.tick();
  EXPECT_EQ(world.objectCount(), kRootAndCamera);
  EXPECT_THAT(world.camera()->projectionMatrix() * world.camera()->viewMatrix(), isNear(view));
  EXPECT_EQ(world.camera()->visibleLayers(), 6U);
}

}  // namespace
}  // namespace tercet::test
