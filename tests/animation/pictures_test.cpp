// The device's poses against stillPose(), drawn as a static mesh.
#include "animation/models.h"
#include "assets/animation/still_pose.h"
#include "pictures/studio.h"

namespace tercet::test {
namespace {

// It knows nothing of animation. Odd rows show the normal, and even ones the tangent.
constexpr const char* kDirections = R"(
#include "tercet.hlsli"
struct F { float4 position : SV_Position; float3 normal : TEXCOORD0; float4 tangent : TEXCOORD1; };
F vertexMain(Vertex v) {
  F f;
  f.position = clipPosition(worldPosition(v));
  f.normal = worldNormal(v);
  f.tangent = worldTangent(v);
  return f;
}
float4 pixelMain(F f) : SV_Target {
  return float4(0.5 + 0.4 * (frac(f.position.y / 2) > 0.5 ? f.normal : f.tangent.xyz * f.tangent.w), 1);
})";

// In pixels. An edge that passes through a pixel's centre may fall either way.
constexpr int kStrayPixels = 3;

int pixelsDiffering(const Image& a, const Image& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Pixel p = a.pixels[i], q = b.pixels[i];
    count += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > 2 ? 1 : 0;
  }
  return count;
}

MeshPtr stillMesh(World& world, const ModelContents& contents, std::size_t clip, float time) {
  const AnimationClip& played = contents.animations[clip];
  std::vector<MeshData> parts;
  for (const detail::PlacedMesh& placed : detail::stillPose(dataOf(contents), &played, played.start + time))
    parts.insert(parts.end(), placed.parts.begin(), placed.parts.end());
  return world.meshes().createParts(parts);
}

class Poses : public testing::TestWithParam<int>, protected Studio {};
INSTANTIATE_TEST_SUITE_P(Worms, Poses, testing::Range(0, 8));

TEST_P(Poses, AreThoseOfTheProcessor) {
  const ModelContents contents = worm(wormCase(GetParam()));
  const MeshPtr mesh = world.meshes().createModel(contents)->animated();
  const EffectPtr effect = world.effects().create("directions", kDirections).value();
  const Ref<WorldObject> left = add({mesh, effect}, {-2, 0, 0}), right = add({mesh, effect}, {2, 0, 0});
  left->setScale(1.5f);
  right->setScale({-1.2f, 1.5f, 2});
  for (std::size_t clip = 0; clip < 3; ++clip) {
    for (const Ref<WorldObject>& object : {left, right}) object->setMesh(mesh);
    left->animator().play(std::to_string(clip), {.from = 0.2f});
    right->animator().play(std::to_string(2 - clip), {.speed = -2, .from = 0.9f});
    const Image animated = shoot(0.5f);
    if (wormCase(GetParam()).levels) {
      EXPECT_EQ(engine.draw().triangles, mesh->triangleCount()) << "two objects, each with half";
    }

    left->setMesh(stillMesh(world, contents, clip, 0.2f + 1.5f / 60));
    right->setMesh(stillMesh(world, contents, 2 - clip, 0.9f - 3.0f / 60));
    EXPECT_LE(pixelsDiffering(animated, shoot()), kStrayPixels) << clip;
    EXPECT_LT(count(kBlack), kAllPixels - 300);
  }
}

class Drawn : public testing::Test, protected Studio {
 protected:
  Ref<WorldObject> robot = add({world.meshes().createModel(arm())->animated(), world.effects().unlit()});
};

TEST_F(Drawn, AShadowHasThePoseOfWhatCastsIt) {
  const ModelContents contents = worm({.morphs = 2});
  robot->setRenderer({world.meshes().createModel(contents)->animated()});
  robot->animator().play("Linear", {.speed = 0, .from = 0.4f});
  add({squareMesh}, {0, 0, -2})->setScale(4);
  world.setSun({1, 0, -1}, kWhite);
  const Image unshadowed = shoot();
  world.graphics().shadowSize = 256;
  world.setSunShadows(true, 12);
  const Image animated = shoot();
  EXPECT_EQ(engine.draw().posedObjects, 1u);
  EXPECT_GT(pixelsDiffering(animated, unshadowed), 100);
  robot->setMesh(stillMesh(world, contents, 0, 0.4f));
  EXPECT_LE(pixelsDiffering(animated, shoot()), kStrayPixels);
}

TEST_F(Drawn, WhatIsOnABoneStaysOnItBetweenTicks) {
  const Ref<WorldObject> cover = card(kRed, {0, 0, 0.1f});
  cover->setScale(0.5f);
  robot->animator().bone("hand")->attach(cover);
  robot->animator().play("Spin", {.speed = 13});
  for (const Smoothing smoothing : {Smoothing::Extrapolate, Smoothing::Interpolate}) {
    world.graphics().smoothing = smoothing;
    for (const float phase : {0.0f, 0.3f, 0.5f, 0.7f, 0.9f}) {
      shoot(phase);
      EXPECT_LE(count(kWhite), 1);
      EXPECT_NEAR(static_cast<double>(count(kRed)), 64, 5);
    }
  }
}

TEST_F(Drawn, ACameraOnABoneSeesItStandStill) {
  robot->animator().bone("hand")->attach(world.camera(), {0, 0, 5});
  robot->animator().play("Spin", {.speed = 13});
  const Image first = shoot();
  EXPECT_EQ(count(kWhite), 64);
  for (const float phase : {0.3f, 0.8f}) EXPECT_EQ(pixelsDiffering(first, shoot(phase)), 0);
}

TEST_F(Drawn, InterpolationShowsAChangeOnlyFromItsTick) {
  world.graphics().smoothing = Smoothing::Interpolate;
  robot->setPosition({-3, 0, 0});
  robot->animator().play("Slide", {.speed = 60});
  shoot();
  world.everyTick([this](float) { robot->animator().play("Lift"); });
  shoot(0.5f);
  EXPECT_TRUE(shows(at(0.1f, 0), kWhite) && shows(at(0.9f, 0), kWhite));
  shoot(0);
  EXPECT_TRUE(shows(at(-1, 2), kWhite));
}

TEST_F(Drawn, AWeightThatIsSetInEveryTickMovesBetweenTicks) {
  robot->setPosition({-5, 0, 0});
  for (const float weight : {0.0f, 1.0f, 2.0f}) {
    robot->animator().setMorph("wide", weight);
    shoot(0.5f);
  }
  EXPECT_EQ(count(kWhite), 64 * 7 / 2);
  shoot(0.5f);
  EXPECT_EQ(count(kWhite), 64 * 3);
}

TEST_F(Drawn, ANewObjectInAnOldSlotHasTheSavedPose) {
  const MeshRenderer renderer = robot->renderer();
  robot->animator().play("Lift");
  shoot();
  robot->animator().play("Spin");
  engine.tick();
  robot->destroy();
  engine.tick();
  add(renderer);
  shoot();
  EXPECT_TRUE(shows(at(2, 0), kWhite));
  EXPECT_EQ(count(kWhite), 64);
}

}  // namespace
}  // namespace tercet::test
