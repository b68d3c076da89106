#include "pictures/studio.h"

namespace tercet::test {
namespace {

constexpr Color grey(float value) { return {value, value, value}; }

struct Surface : testing::Test, Studio {
  MaterialPtr matte(Color color = {}) { return world.materials().create({.color = color, .specular = 0}); }

  static ImagePtr image(int width, int height, std::vector<Pixel> pixels) {
    return std::make_shared<const Image>(Image{width, height, std::move(pixels)});
  }
  Ref<WorldObject> withMaterial(Material material) { return add({squareMesh, {}, world.materials().create(material)}); }

  // Its normal leans 45 degrees towards +X.
  MeshPtr leaning() {
    MeshData data = square();
    data.normals.assign(4, glm::normalize(Vec3(1, 0, 1)));
    return world.meshes().create(data);
  }
};

TEST_F(Surface, LightIsColourTimesSunAndAmbientWithOrWithoutGamma) {
  add({squareMesh, {}, matte({1, 0.5f, 0})});
  world.setSun(axisAngle(kUp, radians(60.0f)) * kForward, grey(0.8f));
  world.setAmbient(grey(0.1f));
  world.setBackground(grey(0.25f));
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.5f, 0.25f, 0}));
  EXPECT_TRUE(shows(at(3, 3), grey(0.25f)));

  world.graphics().gamma = true;
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.7354f, 0.5371f, 0}));
  EXPECT_TRUE(shows(at(3, 3), grey(0.5371f)));
}

TEST_F(Surface, TurnedFromTheSunItHasOnlyAmbientAndEmissiveLight) {
  withMaterial({.emissive = {0.5f, 0, 0}});
  world.setSun(-kForward, kWhite);
  world.setAmbient(grey(0.2f));
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.7f, 0.2f, 0.2f}));
}

TEST_F(Surface, ItsBackIsDrawnOnlyIfTwoSidedAndIsThenLitAsAFront) {
  const MaterialPtr both = world.materials().create({.specular = 0, .twoSided = true});
  add({squareMesh, {}, matte()}, {-3, 0, 0})->rotate(kUp, kPi);
  add({squareMesh, {}, both})->rotate(kUp, kPi);
  add({squareMesh, world.effects().lit(RenderState::Opaque | RenderState::TwoSided), matte()}, {3, 0, 0})
      ->rotate(kUp, kPi);
  world.setBackground(kBlue);
  shoot();
  EXPECT_TRUE(shows(at(-3, 0), kBlue));
  EXPECT_TRUE(shows(at(0, 0), kWhite));
  EXPECT_TRUE(shows(at(3, 0), kWhite));
}

TEST_F(Surface, NegativeScaleKeepsFacesAndMirrorsNormalsAmongUnmirroredCopies) {
  const MeshRenderer shared{leaning(), {}, matte()};
  const auto below = [&](Vec3 parentScale, Vec3 position) {
    const Ref<WorldObject> parent = add({}, position), child = add(shared);
    parent->setScale(parentScale);
    parent->attach(child);
    return child;
  };
  add(shared, {-3, 2, 0});
  const Ref<WorldObject> mirrored = add(shared, {0, 2, 0});
  mirrored->setScale({-1, 1, 1});
  add(shared, {3, 2, 0})->setScale({1, 1, -1});
  below({-1, 1, 1}, {-3, -2, 0});
  below({-1, 1, 1}, {0, -2, 0})->setScale({-1, 1, 1});
  add(shared, {3, -2, 0})->setScale({1, -1, 1});
  world.setBackground(kBlue);
  world.setSun({-1, 0, -1}, grey(0.75f));
  world.setAmbient(grey(0.25f));
  shoot();
  EXPECT_TRUE(shows(at(-3, 2), kWhite));
  EXPECT_TRUE(shows(at(0, 2), grey(0.25f)));
  EXPECT_TRUE(shows(at(3, 2), kBlue)) << "it faces away";
  EXPECT_TRUE(shows(at(-3, -2), grey(0.25f))) << "mirrored by its parent";
  EXPECT_TRUE(shows(at(0, -2), kWhite)) << "mirrored twice";
  EXPECT_TRUE(shows(at(3, -2), kWhite));

  mirrored->setScale(1);
  shoot();
  EXPECT_TRUE(shows(at(0, 2), kWhite));
}

TEST_F(Surface, NonUniformScaleTurnsNormalsAgainstTheStretch) {
  add({leaning(), {}, matte()})->setScale({3, 1, 1});
  shoot();
  EXPECT_TRUE(shows(at(2, 0), grey(3 / std::sqrt(10.0f))));
}

TEST_F(Surface, AnImageIsUprightAndKeepsItsSrgbValues) {
  world.graphics().gamma = true;
  const ImagePtr corners = image(2, 2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {128, 64, 32}});
  withMaterial({.unlit = true, .colorMap = {corners, {.smooth = false}}});
  shoot();
  EXPECT_TRUE(shows(at(-0.5f, 0.5f), kRed));
  EXPECT_TRUE(shows(at(0.5f, 0.5f), kGreen));
  EXPECT_TRUE(shows(at(-0.5f, -0.5f), kBlue));
  EXPECT_TRUE(shows(at(0.5f, -0.5f), {128 / 255.0f, 64 / 255.0f, 32 / 255.0f}));
}

TEST_F(Surface, EachWrapModeContinuesAnImageInItsOwnWay) {
  const std::vector<Pixel> redGreen{{255, 0, 0}, {0, 255, 0}};
  for (const auto& [wrap, wanted] :
       {std::pair{Wrap::Repeat, "rgrg"}, std::pair{Wrap::Clamp, "rggg"}, std::pair{Wrap::Mirror, "rggr"}}) {
    for (const bool across : {true, false}) {
      const TextureMap map{.image = across ? image(2, 1, redGreen) : image(1, 2, redGreen),
                           .sampling = {across ? wrap : Wrap::Repeat, across ? Wrap::Repeat : wrap, false},
                           .scale = Vec2(2)};
      const Ref<WorldObject> object = withMaterial({.unlit = true, .colorMap = map});
      shoot();
      std::string seen;
      for (const float along : {-0.75f, -0.25f, 0.25f, 0.75f})
        seen += (across ? at(along, 0) : at(0, -along)).r ? 'r' : 'g';
      EXPECT_EQ(seen, wanted);
      object->destroy();
    }
  }
}

TEST_F(Surface, AMaskDropsPixelsBelowTheCutoffAndWritesNoDepthThere) {
  card(kBlue, {0, 0, -1}, RenderState::Transparent);
  const TextureMap map{image(2, 1, {{255, 0, 0, 70}, {255, 0, 0, 90}}), {.smooth = false}};
  for (const bool unlit : {false, true}) {
    const Ref<WorldObject> object = withMaterial(
        {.specular = 0, .alphaMode = AlphaMode::Mask, .alphaCutoff = 0.3f, .unlit = unlit, .colorMap = map});
    shoot();
    EXPECT_TRUE(shows(at(-0.5f, 0), kBlue));
    EXPECT_TRUE(shows(at(0.5f, 0), kRed));
    object->destroy();
  }
}

TEST_F(Surface, ANormalMapLightsAlikeWithAndWithoutTangents) {
  const Vec3 mapped = glm::normalize(Vec3(189, 173, 230) / 127.5f - 1.0f), toSun = glm::normalize(Vec3(1, 2, 4));
  world.setSun(-toSun, kWhite);
  const MaterialPtr bumpy =
      world.materials().create({.specular = 0, .twoSided = true, .normalMap = {image(1, 1, {{189, 173, 230}})}});
  MeshData data = square();
  data.normals.assign(4, {0, 0, 1});
  const Ref<WorldObject> without = add({world.meshes().create(data), {}, bumpy}, {-2, 0, 0});
  data.tangents.assign(4, {1, 0, 0, 1});
  const Ref<WorldObject> with = add({world.meshes().create(data), {}, bumpy}, {2, 0, 0});

  const auto expectNormal = [&](Quat rotation, Vec3 scale, Vec3 normal) {
    for (const Ref<WorldObject>& object : {without, with}) object->setTransform({object->position(), rotation, scale});
    shoot();
    EXPECT_TRUE(shows(at(-2, 0), grey(glm::dot(normal, toSun))));
    EXPECT_TRUE(shows(at(2, 0), grey(glm::dot(normal, toSun))));
  };
  expectNormal(kNoRotation, Vec3(1), mapped);
  expectNormal(kNoRotation, {-1, 1, 1}, {-mapped.x, mapped.y, mapped.z});
  expectNormal(axisAngle({0, 0, 1}, kPi / 2), Vec3(1), {-mapped.y, mapped.x, mapped.z});
  expectNormal(axisAngle(kUp, kPi), Vec3(1), {mapped.x, -mapped.y, mapped.z});
}

TEST_F(Surface, VertexColoursAreInterpolatedAndMultiplyTheMaterial) {
  MeshData data = square();
  data.colors = {kRed, kGreen, kGreen, kRed};
  add({world.meshes().create(data), {}, matte({1, 0.5f, 1})});
  shoot();
  constexpr float kShare = 12.5f / 16;
  EXPECT_TRUE(shows(at(0.5f, 0), {1 - kShare, kShare / 2, 0}));
}

TEST_F(Surface, LinesAndPointsAreOnePixelWideAndUnlit) {
  constexpr float kHalf = 1 / 16.0f;
  world.setSun(kForward, kBlack);
  add({world.meshes().create({.positions = {{-2, 1 + kHalf, 0}, {2, 1 + kHalf, 0}}, .topology = Topology::Lines})})
      ->setColor(kRed);
  add({world.meshes().create(
          {.positions = {{kHalf, -kHalf, 0}, {3 + kHalf, -kHalf, 0}}, .topology = Topology::Points})})
      ->setColor(kGreen);
  shoot();
  EXPECT_NEAR(count(kRed), 32, 1);
  EXPECT_TRUE(shows(at(0, 1 + kHalf), kRed));
  EXPECT_EQ(count(kGreen), 2);
  EXPECT_TRUE(shows(at(3, 0), kGreen));
}

TEST_F(Surface, AntialiasingSoftensEdgesAndKeepsColours) {
  card(kWhite)->rotate(kForward, 0.3f);
  card(grey(0.25f), {3, 3, 0});
  world.graphics().gamma = true;
  const auto edgePixels = [&] { return kAllPixels - kCardPixels - count(kWhite) - count(kBlack); };
  shoot();
  EXPECT_EQ(edgePixels(), 0);
  world.graphics().antialiasing = Antialiasing::On;
  shoot();
  EXPECT_GT(edgePixels(), 30);
  EXPECT_TRUE(shows(at(3, 3), grey(0.5371f)));
}

}  // namespace
}  // namespace tercet::test
