#include <gmock/gmock.h>

#include "d3d11/driver_spy.h"
#include "d3d11/scenes.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class OnDirect3D : public testing::Test {
 protected:
  void TearDown() override { driverSpy().refuseDevices = false; }

  // It uses every kind of resource: buffers, written and drawn textures, shaders, states, and a partial clear.
  void stageEverything(World& world) {
    stageFloor(world);
    world.graphics() = {.antialiasing = Antialiasing::On, .shadowSize = 256};
    world.atmosphere().sky.kind = SkyKind::Procedural;
    world.setSunShadows(true);
    addShape(world, world.meshes().box(Vec3(2)), {-2, 1, 0}, {.colorMap = {chequers()}});
    const Ref<Camera> watcher = world.spawn<Camera>();
    watcher->teleport({-2, 1, 4}, kNoRotation);
    world.addCamera(watcher);
    addShape(world, world.meshes().box(Vec3(2)), {4, 1, 0},
             {.unlit = true, .colorMap = {watcher->drawToImage(64, 64)}});
    const Ref<Camera> inset = world.spawn<Camera>();
    inset->teleport({0, 1, 5}, kNoRotation);
    inset->setViewport({.size = Vec2(0.25f)});
    world.addCamera(inset);
  }

  static Engine open(bool headless = true) {
    return Engine::create({.width = 160, .height = 120, .backend = Backend::Direct3D11, .headless = headless}).value();
  }

  static Image frame(Engine& engine) {
    engine.tick();
    engine.draw();
    return engine.capture();
  }
};

TEST_F(OnDirect3D, ItIsTheDefault) {
  EXPECT_THAT(Engine::create({.headless = true}).value().deviceName(), testing::StartsWith("Direct3D 11 on "));
}

TEST_F(OnDirect3D, WithNoDriverThereIsAnErrorAndNoFallback) {
  driverSpy().refuseDevices = true;
  for (const Backend backend : {Backend::Default, Backend::Direct3D11}) {
    const Result<Engine> engine = Engine::create({.backend = backend, .headless = true});
    ASSERT_FALSE(engine);
    EXPECT_THAT(engine.error().message(), HasSubstr("no driver offers Direct3D 11"));
  }
}

TEST_F(OnDirect3D, TheDriverGetsOneDrawForEachLookAndNoneForEachObject) {
  Engine engine = open();
  World& world = engine.world();
  const MeshPtr meshes[] = {world.meshes().box(Vec3(0.05f)), world.meshes().sphere(0.03f, 6)};
  world.camera()->teleport({0, 0, 12}, kNoRotation);
  for (int i = 0; i < 5000; ++i) {
    const Ref<WorldObject> object = world.spawn();
    object->setMesh(meshes[i % 2]);
    object->setPosition(Vec3(i % 100 - 50, i / 100 - 25, 0) * 0.1f);
  }
  engine.tick();
  driverSpy().drawCalls = 0;
  const FrameStats stats = engine.draw();
  EXPECT_EQ(stats.visibleObjects, 5000);
  EXPECT_EQ(stats.draws, 2);
  EXPECT_EQ(driverSpy().drawCalls, 2);
}

TEST_F(OnDirect3D, TheFrameAfterTheDeviceIsRemovedIsTheSame) {
  for (const bool headless : {true, false}) {
    Engine engine = open(headless);
    const Image empty = frame(engine);
    stageEverything(engine.world());
    const Image before = frame(engine);
    ASSERT_LT(agreement(empty, before), 0.5);

    for (int removal = 0; removal < 2; ++removal) {
      const int made = driverSpy().devicesMade;
      driverSpy().removeDevice();
      testing::internal::CaptureStderr();
      EXPECT_TRUE(frame(engine).pixels == before.pixels);
      EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: the Direct3D device was removed; making another\n");
      EXPECT_EQ(driverSpy().devicesMade, made + 1);
    }
  }
}

// As while a driver is being installed.
TEST_F(OnDirect3D, WhatIsLoadedWhileThereIsNoDeviceIsDrawnOnceThereIsOne) {
  Image wanted;
  {
    Engine untroubled = open();
    stageEverything(untroubled.world());
    wanted = frame(untroubled);
  }
  Engine engine = open();
  frame(engine);
  driverSpy().removeDevice();
  driverSpy().refuseDevices = true;
  stageEverything(engine.world());
  testing::internal::CaptureStderr();
  for (int i = 0; i < 3; ++i) EXPECT_LT(agreement(frame(engine), wanted), 0.1);
  driverSpy().refuseDevices = false;
  EXPECT_TRUE(frame(engine).pixels == wanted.pixels);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: the Direct3D device was removed; making another\n");
}

}  // namespace
}  // namespace tercet::test
