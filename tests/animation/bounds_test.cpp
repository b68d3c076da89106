#include "animation/arm_fixture.h"
#include "assets/animation/pose_bounds.h"

namespace tercet::test {
namespace {

using Culling = ArmFixture;

TEST_F(Culling, FollowsTheClipAndNotTheSavedPose) {
  world.camera()->setOrthographic(0.4f);
  world.camera()->teleport({2, 2, 5});
  engine.tick();
  EXPECT_EQ(engine.draw().posedObjects, 0u);
  animator().play("Lift");
  engine.tick();
  EXPECT_EQ(engine.draw().posedObjects, 1u);
  animator().play("Slide", {.fade = 0.1f});
  engine.tick(5);
  EXPECT_EQ(engine.draw().posedObjects, 1u);
  engine.tick();
  EXPECT_EQ(engine.draw().posedObjects, 0u);
}

TEST_F(Culling, FollowsAWeightBeyondOne) {
  world.camera()->setOrthographic(0.4f);
  world.camera()->teleport({10, 0, 5});
  for (const float weight : {1.0f, 8.0f, 1.0f}) {
    animator().setMorph("wide", weight);
    engine.tick(2);
    EXPECT_EQ(engine.draw().posedObjects, weight > 1 ? 1u : 0u);
  }
}

TEST_F(Culling, ACrowdIsOneDrawAndOnlyItsSeenPartIsPosed) {
  robot->destroy();
  const ModelPtr worms = world.meshes().createModel(worm());
  for (int i = 0; i < 200; ++i) {
    const Ref<WorldObject> one = world.spawnModel(worms);
    one->setPosition({0, 0, i < 150 ? -10 - i : i});
    one->animator().play(std::to_string(i % 3), {.from = 0.01f * static_cast<float>(i)});
  }
  engine.tick();
  const FrameStats& stats = engine.draw();
  EXPECT_EQ(stats.posedObjects, 150u);
  EXPECT_EQ(stats.draws, 1u);
}

TEST_F(Culling, BoundsHoldEveryVertexAndBoneOfEveryBlend) {
  for (int number = 0; number < 16; ++number) {
    const auto mesh = world.meshes().createModel(worm(wormCase(number)))->animated();
    const detail::Rig& rig = *detail::Rig::of(mesh.get());
    detail::PoseBounds bounds(rig);
    detail::PoseSampler sampler;
    Random random(7);
    for (std::uint32_t round = 0; round < 9; ++round) {
      detail::Timeline timeline{{{.clip = round % 3, .time = random.unit()}}};
      if (round > 5) timeline.playbacks.push_back({.clip = (round + 1) % 3, .time = random.unit(), .fadeTicks = 1});
      detail::LocalPose& pose = sampler.sample(rig, timeline, random.unit());
      const float weight = 200 * random.unit() - 100;
      const bool byHand = !rig.morphNames.empty() && round % 2 == 0;
      if (byHand) rig.setMorph(0, weight, pose);
      const auto volume = bounds.ofMesh(timeline, byHand ? bounds.overshootOf(0, weight) : 0);

      const std::vector<detail::NodePose> poses = rig.nodePoses(pose);
      MeshData posed;
      for (const detail::Rig::Piece& piece : rig.parts[0].pieces)
        detail::NodePlacement(rig.model.nodes(), rig.model.skins(), poses, piece.node).append(*piece.data, posed);
      for (const Vec3& position : posed.positions)
        ASSERT_TRUE(volume.box.contains({position, position}) && glm::length(position) <= volume.reach) << number;
      float scale = 0;
      const Vec3 tip = poses[6].matrix[3];
      EXPECT_TRUE(bounds.ofBone(timeline, 6, scale).box.contains({tip, tip}));
      EXPECT_GE(scale, detail::largestScaleOf(poses[6].matrix));
      if (number == 0) {
        EXPECT_LT(volume.reach, 6) << "a worm of 3 metres, which starts 1.5 from the origin";
      }
    }
  }
}

}  // namespace
}  // namespace tercet::test
