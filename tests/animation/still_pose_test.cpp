#include "assets/animation/still_pose.h"

#include "animation/models.h"
#include "assets/animation/tracks.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

Transform sampled(const AnimationTrack& track, float time) {
  Transform transform;
  detail::sampleTrack(track, time, transform);
  return transform;
}

TEST(Tracks, HoldTheirEndsAndStepAtTheKey) {
  AnimationTrack track{.times = {1, 3}, .values = {2, 0, 0, 6, 0, 0}};
  EXPECT_EQ(sampled(track, 0).position.x, 2);
  EXPECT_EQ(sampled(track, 1.5f).position.x, 3);
  EXPECT_EQ(sampled(track, 9).position.x, 6);
  track.interpolation = Interpolation::Step;
  EXPECT_EQ(sampled(track, 2.99f).position.x, 2);
  EXPECT_EQ(sampled(track, 3).position.x, 6);
}

TEST(Tracks, ACubicWithTheSlopesOfAParabolaIsThatParabola) {
  const AnimationTrack track{.interpolation = Interpolation::Cubic,
                             .times = {1, 3},
                             .values = {9, 0, 0, 1, 0, 0, 2, 0, 0, 6, 0, 0, 9, 0, 0, 9, 0, 0}};
  for (const float time : {1.0f, 1.3f, 2.0f, 2.9f}) EXPECT_NEAR(sampled(track, time).position.x, time * time, 1e-5f);
}

TEST(Tracks, RotationsTurnEvenlyByTheShorterWay) {
  const Quat end = -axisAngle(kUp, 2);
  const AnimationTrack track{
      .property = Property::Rotation, .times = {0, 1}, .values = {0, 0, 0, 1, end.x, end.y, end.z, end.w}};
  EXPECT_THAT(sampled(track, 0.2f).rotation, isNear(axisAngle(kUp, 0.4f)));
}

TEST(StillPose, DualQuaternionsKeepTheWidthOfATwistAndTheJointsScale) {
  detail::ModelData model;
  model.meshes = {{{.positions = {kRight, kRight, kRight},
                    .jointWeights = {{0, 0.5f}, {1, 0.5f}, {0, 0.5f}, {1, 0.5f}, {0, 0.5f}, {1, 0.5f}},
                    .dualQuaternion = {0, 1, 0.5f}}}};
  model.nodes = {{.transform = {.position = kUp, .scale = Vec3(2)}},
                 {.parent = 0, .transform = {.rotation = axisAngle(kUp, kPi / 2)}},
                 {.mesh = 0, .transform = {.position = Vec3(5)}, .skin = 0}};
  model.skins = {{{0, 1}, {Mat4(1), Mat4(1)}}};
  const std::vector<Vec3> positions = detail::stillPose(model, nullptr, 0).at(0).parts.at(0).positions;
  const float round = std::sqrt(2.0f);
  EXPECT_THAT(positions[0], isNear(1, 1, -1));
  EXPECT_THAT(positions[1], isNear(round, 1, -round));
  EXPECT_THAT(positions[2], isNear((positions[0] + positions[1]) / 2.0f));
}

using SavedPose = WorldFixture;

TEST_F(SavedPose, HasItsMorphWeightsAndLacksHiddenNodes) {
  ModelContents contents = arm();
  contents.nodes[1].morphWeights = {0.5f};
  contents.nodes.push_back({.visible = false});
  contents.nodes.push_back({.parent = 2, .mesh = 0});
  const ModelPtr model = world.meshes().createModel(contents);
  const Aabb box{{1.5f, -0.5f, 0}, {3, 0.5f, 0}};
  EXPECT_EQ(model->bounds(), box);
  EXPECT_EQ(model->merged()->bounds(), box);
  EXPECT_EQ(world.spawnModel(model)->worldBounds(), box);
  EXPECT_EQ(model->triangleCount(), 2u);
  EXPECT_EQ(model->animated()->parts().data(), model->merged()->parts().data());
}

TEST_F(SavedPose, MergingKeepsLevelsOfDetailAndScalesTheirErrors) {
  const MeshData plain = arm().meshes[0][0];
  MeshData detailed = plain;
  detailed.detailLevels = {{{0, 1, 2}, 0.5f}};
  const MeshPtr merged = world.meshes()
                             .createModel({.meshes = {{plain}, {detailed}},
                                           .nodes = {{.mesh = 0}, {.mesh = 1, .transform = {.scale = {-3, 1, 1}}}}})
                             ->merged();
  ASSERT_EQ(merged->parts().size(), 1u);
  const DetailLevel& level = merged->parts()[0].detailLevels.at(0);
  EXPECT_THAT(level.indices, testing::ElementsAre(0, 1, 2, 0, 2, 3, 5, 4, 6));
  EXPECT_EQ(level.error, 1.5f);
}

TEST_F(SavedPose, OneUnmovedMeshIsNotCopied) {
  const ModelPtr model = world.meshes().createModel({.meshes = arm().meshes, .nodes = {{}, {.parent = 0, .mesh = 0}}});
  EXPECT_EQ(model->merged(), model->mesh(0));
}

}  // namespace
}  // namespace tercet::test
