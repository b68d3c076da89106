#include "lights/dark_room.h"

namespace tercet::test {
namespace {

// Ground at y = 0, and a sun at 45 degrees whose shadows fall along +X.
class Yard : public Night {
 public:
  Yard() : Night(128, 96) {
    add(world.meshes().plane({400, 400}));
    world.setSun({1, -1, 0}, kWhite);
    world.setSunShadows(true, 40);
    look({0, 6, 6}, {0, 0, 0});
  }

  // Flat, 2 x 2 metres, with its shadow at the origin and itself well to the side of that.
  Ref<WorldObject> awning(const Material& material) {
    const Ref<WorldObject> object = add(world.meshes().create(Studio::square()), {-3, 3, 0});
    object->setRotation(axisAngle(kRight, -kPi / 2));
    object->setMaterial(chalk(world, material));
    return object;
  }

  static constexpr float kSunlit = 0.7071f, kRounding = 0.01f;
};

class SunShadows : public testing::Test, public Yard {};

TEST_F(SunShadows, FallWhereTheyShouldAndOnlyWhenAskedFor) {
  awning({});
  shoot();
  EXPECT_EQ(stats.shadowViews, 4u);
  for (const Vec3 side : {kRight, -kRight, kForward, -kForward}) {
    EXPECT_EQ(at(side * 0.8f), 0);
    EXPECT_NEAR(at(side * 1.2f), kSunlit, kRounding);
  }

  world.setSunShadows(false);
  shoot();
  EXPECT_EQ(stats.shadowViews, 0u);
  EXPECT_NEAR(at(Vec3(0)), kSunlit, kRounding);

  // The node that casts them is the dimmer light.
  const Ref<DirectionalLight> node = world.spawn<DirectionalLight>();
  node->lookAt({1, -1, 0});
  node->setIntensity(0.25f);
  node->setShadows(true);
  shoot();
  EXPECT_NEAR(at(Vec3(0)), kSunlit, kRounding);
  EXPECT_NEAR(at({2, 0, 0}), 1.25f * kSunlit, kRounding);
}

TEST_F(SunShadows, AreCastFromFarOutsideTheViewByOnlyWhatCanShadeIt) {
  add(world.meshes().box(), {-3000, 3000, 0});
  shoot();
  EXPECT_EQ(stats.visibleObjects, 1u);
  EXPECT_EQ(at(Vec3(0)), 0);

  const std::size_t triangles = stats.triangles;
  for (const Vec3 position : {Vec3(0, 1, 50), Vec3(150, 1, 0), Vec3(100, -100, 0)}) add(world.meshes().box(), position);
  shoot();
  EXPECT_EQ(stats.triangles, triangles);
}

TEST_F(SunShadows, LeaveNoAcneOnFlatOrRoundSurfaces) {
  const Ref<WorldObject> ball = add(world.meshes().sphere(2), {0, -50, 0});
  const auto differenceFromNone = [&] {
    world.setSunShadows(true, 40);
    const Image with = shoot();
    world.setSunShadows(false);
    return largestDifference(with, shoot());
  };
  look({0, 2, 0}, {3, 0, -8});
  for (const Vec3 direction : {Vec3(0, -1, 0), Vec3(1, -1, 1), Vec3(0.3f, -0.4f, -1), Vec3(-1, -0.1f, 0.7f)}) {
    world.setSun(direction, kWhite);
    EXPECT_LE(differenceFromNone(), 1) << direction.y;
  }
  ball->teleport({0, 50, 0});
  look({0, 50, 5}, {0, 50, 0});
  for (const Vec3 direction : {Vec3(0, 0, -1), Vec3(1, -1, -1), Vec3(1, 0, 0)}) {
    world.setSun(direction, kWhite);
    EXPECT_LE(differenceFromNone(), 6) << direction.y;
  }
}

TEST_F(SunShadows, StartAtTheFootOfAThinWallAndHaveSoftEdges) {
  add(world.meshes().box({0.02f, 0.5f, 4}), {0, 0.25f, 0});
  look({1, 0.8f, 0}, {0.3f, 0, 0});
  world.camera()->setPerspective(0.6f);
  shoot();
  EXPECT_LT(at({0.03f, 0, 0}), 0.02f);
  int soft = 0;
  for (float x = 0.45f; x < 0.55f; x += 0.002f) soft += at({x, 0, 0}) > 0.05f && at({x, 0, 0}) < 0.65f ? 1 : 0;
  EXPECT_GT(soft, 2);
  EXPECT_LT(soft, 20);
}

TEST_F(SunShadows, CrossEveryCascadeWithNoSeamAndFadeOutAtTheirDistance) {
  add(world.meshes().box({8, 1, 400}), {-30, 30, 0});
  world.camera()->setPerspective(0.5f);
  for (const float depth : {1.0f, 2.4f, 2.6f, 6.0f, 6.4f, 15.0f, 16.0f, 35.0f, 38.0f, 41.0f}) {
    look({0, depth * 0.7071f, depth * 0.7071f}, Vec3(0));
    shoot();
    EXPECT_NEAR(at(Vec3(0)), kSunlit * std::clamp((depth - 36) / 4, 0.0f, 1.0f), 0.03f) << depth;
  }
}

// The camera moves by whole pixels, which are not whole texels, so the picture must only shift.
TEST_F(SunShadows, DoNotCrawlAsTheCameraMoves) {
  awning({})->rotate(kUp, 0.4f);
  world.camera()->setOrthographic(3, 0.1f, 30);
  look({0, 1, 0}, {0, 0, 0});
  const Image first = shoot();
  ASSERT_GT(std::ranges::count_if(first.pixels, [](Pixel p) { return p.r > 20 && p.r < 160; }), 50);
  for (const int shift : {1, 2, 7}) {
    const float x = static_cast<float>(shift) * 3 / 96;
    look({x, 1, 0}, {x, 0, 0});
    shoot();
    int largest = 0;
    for (int row = 0; row < 96; ++row) {
      for (int column = 0; column + shift < 128; ++column)
        largest = std::max(largest, std::abs(picture.at(column, row).r - first.at(column + shift, row).r));
    }
    EXPECT_LE(largest, 2) << shift;
  }
}

TEST_F(SunShadows, FollowTheCastersMaterial) {
  const auto shadeAt = [&](Ref<WorldObject> caster) {
    shoot();
    caster->destroy();
    return std::pair(at({-0.5f, 0, 0}) == 0, at({0.5f, 0, 0}) == 0);
  };
  const auto upsideDown = [](Ref<WorldObject> object) {
    object->rotate(kRight, kPi);
    return object;
  };
  const std::pair all(true, true), none(false, false);
  EXPECT_EQ(shadeAt(awning({.castsShadow = false})), none);
  EXPECT_EQ(shadeAt(awning({.alphaMode = AlphaMode::Blend})), none);
  EXPECT_EQ(shadeAt(awning({.unlit = true})), all);
  EXPECT_EQ(shadeAt(upsideDown(awning({}))), none);
  EXPECT_EQ(shadeAt(upsideDown(awning({.twoSided = true}))), all);

  const TextureMap leftHalf{std::make_shared<const Image>(Image{2, 1, {{255, 255, 255, 255}, {255, 255, 255, 0}}}),
                            {.smooth = false, .mipmaps = false}};
  const Material masked{.alphaMode = AlphaMode::Mask, .colorMap = leftHalf};
  EXPECT_EQ(shadeAt(awning(masked)), std::pair(true, false));
  const Ref<WorldObject> mirrored = awning(masked);
  mirrored->setScale({-1, 1, 1});
  EXPECT_EQ(shadeAt(mirrored), std::pair(false, true));
}

TEST_F(SunShadows, MoveWithTheirCastersBetweenTicksInEachViewport) {
  world.camera()->setViewport({{0, 0}, {0.5f, 1}});
  const Ref<Camera> second = world.spawn<Camera>();
  second->setViewport({{0.5f, 0}, {0.5f, 1}});
  second->teleport({0, 20, -3}, lookRotation(-kUp));
  second->setOrthographic(3);
  world.addCamera(second);
  const Ref<WorldObject> caster = awning({});
  shoot();
  caster->setVelocity({0, 0, -2 * 60});
  engine.tick();
  EXPECT_EQ(engine.draw(0.5f).shadowViews, 8u);
  picture = engine.capture();
  EXPECT_EQ(at({0, 0, -3.6f}), 0);
  EXPECT_NEAR(at({0, 0, -1.6f}), kSunlit, kRounding);
  EXPECT_EQ(picture.at(96, 48 - 28).r, 0);
  EXPECT_GT(picture.at(96, 48 + 36).r, 170);
}

class SpotShadows : public testing::Test, public Night {
 protected:
  SpotShadows() : Night(128, 96) { add(world.meshes().plane({100, 100})); }

  // It points down from 4 metres above `foot`.
  Ref<SpotLight> spotOver(Vec3 foot, float angle) {
    const Ref<SpotLight> light = world.spawn<SpotLight>();
    light->teleport(foot + 4.0f * kUp, lookRotation(-kUp));
    light->setIntensity(12);
    light->setRange(30);
    light->setInnerAngle(0.9f * angle);
    light->setOuterAngle(angle);
    light->setShadows(true);
    return light;
  }
};

TEST_F(SpotShadows, SpreadFromTheLightWithNoAcneAtAnyAngle) {
  look({0, 1.9f, 4}, {0, 0, 0});
  const Ref<SpotLight> light = spotOver(Vec3(0), 0.8f);
  for (const float angle : {0.1f, 0.8f, 1.3f, kPi / 2}) {
    light->setOuterAngle(angle);
    light->rotate(kRight, 0.2f);
    light->setShadows(true);
    const Image with = shoot();
    light->setShadows(false);
    EXPECT_LE(largestDifference(with, shoot()), 1) << angle;
  }
  light->destroy();

  spotOver(Vec3(0), 0.8f);
  add(world.meshes().plane({0.5f, 0.5f}), {0.5f, 2, 0.25f});
  shoot();
  EXPECT_EQ(stats.shadowViews, 1u);
  for (const Vec3 side : {kRight, -kRight, kForward, -kForward}) {
    EXPECT_EQ(at(Vec3(1, 0, 0.5f) + side * 0.35f), 0);
    EXPECT_GT(at(Vec3(1, 0, 0.5f) + side * 0.65f), 0.5f);
  }
}

TEST_F(SpotShadows, GoToTheEightThatAreBrightestAtTheCameraBesideTheSuns) {
  world.setSun(kUp, kWhite);
  world.setSunShadows(true);
  look({-14, 2, 0}, {-14, 0, 0});
  world.camera()->setOrthographic(48);
  std::vector<Ref<SpotLight>> lights;
  const auto footOf = [](int i) { return Vec3(static_cast<float>(3 * (9 - i) - 14), 0, 0); };
  for (int i = 0; i < 10; ++i) {
    lights.push_back(spotOver(footOf(i), 0.3f));
    add(world.meshes().plane({0.5f, 0.5f}), footOf(i) + 3.0f * kUp);
  }
  const auto shaded = [&] {
    shoot();
    std::string marks;
    for (int i = 0; i < 10; ++i) marks += at(footOf(i)) == 0 ? '#' : '.';
    return marks;
  };
  EXPECT_EQ(shaded(), "..########");
  lights[0]->setIntensity(1000);
  EXPECT_EQ(shaded(), "#..#######");
}

}  // namespace
}  // namespace tercet::test
