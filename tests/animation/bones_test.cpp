#include "animation/arm_fixture.h"

namespace tercet::test {
namespace {

using Bones = ArmFixture;

TEST_F(Bones, WhatIsAttachedIsAlwaysCurrentSeenOrNot) {
  const Ref<WorldObject> sword = object();
  animator().bone("hand")->attach(sword, {1, 0, 0});
  robot->setPosition({0, 0, 100});
  animator().play("Spin", {.from = 0.25f});
  EXPECT_THAT(sword->worldPosition(), isNear(0, 3, 100));
  Vec3 seenInTick(0);
  world.everyTick([&](float) { seenInTick = sword->worldPosition(); });
  engine.tick(15);
  EXPECT_THAT(seenInTick, isNear(-3, 0, 100));
  EXPECT_EQ(engine.draw().posedObjects, 0u);
  EXPECT_EQ(animator().bone("HAND"), sword->parent());
}

TEST_F(Bones, OneCostsNothingOnceTheClipHasEnded) {
  const Ref<Node> bone = animator().bone("hand");
  animator().play("Slide", {.loop = false});
  engine.tick(122);
  EXPECT_EQ(world.tickStats().objectsVisited, 0u);
  EXPECT_THAT(bone->position(), isNear(4, 0, 0));
}

TEST_F(Bones, OneThatIsMovedFollowsItsNewParent) {
  const Ref<WorldObject> other = world.spawnModel(model);
  other->animator().play("Lift");
  animator().play("Slide");
  const Ref<Node> bone = animator().bone("hand");
  other->attach(bone);
  robot->destroy();
  engine.tick(3);
  EXPECT_THAT(bone->position(), isNear(2, 2, 0));
  bone->destroy();
  EXPECT_THAT(other->animator().bone("hand")->position(), isNear(2, 2, 0));
}

TEST_F(Bones, AFilesCamerasRideTheirNodes) {
  ModelContents contents = arm();
  contents.cameras = {{.zoom = 1}};
  contents.nodes.push_back({.name = "eye", .parent = 1, .transform = {{0, 0, 1}}, .camera = 0});
  const Ref<WorldObject> top = world.spawnModel(world.meshes().createModel(contents));
  top->animator().play("Slide");
  engine.tick(60);
  const Ref<Camera> eye = top->find<Camera>("eye");
  EXPECT_EQ(eye->lens().zoom, 1);
  EXPECT_THAT(eye->worldPosition(), isNear(3, 0, 1));
}

// Slots are used again and packets merge; the renderer must end with what the world has.
TEST_F(Bones, HavocLeavesTheRendererWithWhatTheWorldHas) {
  world.camera()->setOrthographic(100, -100, 100);
  const MeshPtr meshes[] = {model->animated(), world.meshes().createModel(arm())->animated(), model->merged()};
  Random random(3);
  const auto pick = [&](std::size_t count) { return random.below(static_cast<std::uint32_t>(count)); };
  std::vector<Ref<WorldObject>> robots(8);
  robots[0] = robot;
  for (int step = 0; step < 1500; ++step) {
    Ref<WorldObject>& one = robots[pick(robots.size())];
    if (!one) one = world.spawnModel(model);
    switch (pick(7)) {
      case 0: one->destroy(); break;
      case 1: one->setMesh(meshes[pick(3)]); break;
      case 2: one->animator().setMorph("wide", random.unit()); break;
      case 3: one->animator().bone("hand")->destroy(); break;
      case 4: one->animator().bone("hand")->attach(world.spawnModel(model)); break;
      case 5: world.graphics().smoothing = pick(2) == 0 ? Smoothing::Interpolate : Smoothing::Extrapolate; break;
      default:
        one->animator().play(std::to_string(pick(3)), {.loop = pick(2) == 0, .speed = 9, .fade = 0.1f * random.unit()});
    }
    if (pick(2) == 0) continue;
    engine.tick();
    if (pick(4) != 0) continue;
    const std::vector<Ref<WorldObject>> all = world.findAll<WorldObject>();
    const auto posed =
        std::ranges::count_if(all, [&](const Ref<WorldObject>& each) { return each->mesh() != meshes[2]; });
    const FrameStats& stats = engine.draw(0.5f);
    ASSERT_EQ(stats.visibleObjects, all.size()) << step;
    ASSERT_EQ(stats.posedObjects, static_cast<std::size_t>(posed)) << step;
  }
}

}  // namespace
}  // namespace tercet::test
