#include <cmath>

#include "pictures/studio.h"

namespace tercet::test {
namespace {

constexpr Color greyOf(float value) { return {value, value, value}; }

// `lightFrom` is given each pixel's direction.
template <class Light>
ImagePtr panoramaOf(const Light& lightFrom, int width = 256) {
  Image image{width, width / 2};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float polar = 2 * kPi * (float(y) + 0.5f) / float(width),
                  bearing = 2 * kPi * (float(x) + 0.5f) / float(width) - kPi;
      image.radiance.push_back(
          lightFrom(Vec3(std::sin(polar) * std::sin(bearing), std::cos(polar), -std::sin(polar) * std::cos(bearing))));
    }
  }
  image.pixels.resize(image.radiance.size());
  return std::make_shared<const Image>(std::move(image));
}

// Red, green and blue say how far a direction goes along X, Y and Z.
Vec3 compassLight(Vec3 direction) { return 0.5f + 0.5f * direction; }

testing::AssertionResult isNear(Pixel pixel, Vec3 color, float tolerance) {
  const Vec3 seen = Vec3(pixel.r, pixel.g, pixel.b) / 255.0f;
  if (glm::all(glm::lessThan(glm::abs(seen - color), Vec3(tolerance)))) return testing::AssertionSuccess();
  return testing::AssertionFailure() << pixel << " is not near (" << 255 * color.r << ", " << 255 * color.g << ", "
                                     << 255 * color.b << ')';
}

struct Weather : testing::Test, Studio {
  Ref<WorldObject> lit(Material material, Vec3 position = Vec3(0)) {
    return add({squareMesh, {}, world.materials().create(std::move(material))}, position);
  }
  Ref<WorldObject> glowing(Color light, Vec3 position) {
    return lit({.color = kBlack, .specular = 0, .emissive = light}, position);
  }

  // The direction through the middle of a pixel, for a lens of this angle.
  Vec3 rayThrough(int x, int y, float angle) {
    const float scale = std::tan(angle / 2) / 32;
    return world.camera()->rotation() *
           glm::normalize(Vec3((float(x) - 31.5f) * scale, (31.5f - float(y)) * scale, -1));
  }

  Atmosphere& atmosphere = world.atmosphere();
};

TEST_F(Weather, EachCurveGivesItsValuesAfterTheExposureAndLeavesUnlitColoursAlone) {
  glowing({0.35f, 0.2f, 0.01f}, {-3, 0, 0});
  glowing({1, 0.25f, 0}, Vec3(0));
  glowing({500, 0, 0}, {3, 0, 0});
  card({1, 0.9f, 0.1f}, {0, 3, 0});
  world.setBackground({0.95f, 0.5f, 0});
  atmosphere.exposure = 2;
  const auto expect = [&](ToneMapping curve, Color dim, Color bright, Color blinding) {
    atmosphere.toneMapping = curve;
    shoot();
    EXPECT_TRUE(shows(at(-3, 0), dim));
    EXPECT_TRUE(shows(at(0, 0), bright));
    EXPECT_TRUE(shows(at(3, 0), blinding));
    EXPECT_TRUE(shows(at(0, 3), {1, 0.9f, 0.1f}));
    EXPECT_TRUE(shows(at(0, -3), {0.95f, 0.5f, 0}));
  };
  expect(ToneMapping::None, {0.7f, 0.4f, 0.02f}, {1, 0.5f, 0}, kRed);
  expect(ToneMapping::Neutral, {0.7f, 0.4f, 0.02f}, {0.9714f, 0.3402f, 0.1298f}, {1, 0.9934f, 0.9934f});
  expect(ToneMapping::Filmic, {0.5576f, 0.36f, 0.0049f}, {0.8399f, 0.4385f, 0}, kRed);
}

TEST_F(Weather, FogFollowsDistanceFromItsStartOnLitUnlitBlendedAndAdditiveThings) {
  world.setBackground(kBlue);
  atmosphere.fog = {.density = 0.1f, .start = 2, .color = kGreen};
  card(kRed, {-3, 3, 4});
  card(kRed, {0, 3, -7});
  lit({.color = kRed, .specular = 0}, {3, 3, -17});
  card({1, 0, 0, 0.5f}, {-3, 0, -7}, RenderState::Transparent);
  card(kRed, {0, 0, -7}, RenderState::DepthTest | RenderState::AdditiveBlend);
  shoot();
  const float at10 = std::exp(-1.0f), at20 = std::exp(-2.0f);
  EXPECT_TRUE(shows(at(-3, 3), kRed));
  EXPECT_TRUE(shows(at(0, 3), {at10, 1 - at10, 0}));
  EXPECT_TRUE(shows(at(3, 3), {at20, 1 - at20, 0}));
  EXPECT_TRUE(shows(at(-3, 0), {at10 / 2, (1 - at10) / 2, 0.5f}));
  EXPECT_TRUE(shows(at(0, 0), {at10, 0, 1}));

  atmosphere.fog.color.reset();
  shoot();
  EXPECT_TRUE(shows(at(0, 3), {at10, 0, 1 - at10})) << "the background's colour";
}

TEST_F(Weather, HeightFogIsTheSumAlongTheRayUpwardsDownwardsAndLevel) {
  constexpr float kAngle = 1.2f;
  const Fog fog = atmosphere.fog = {.density = 0.15f, .start = 1, .height = -1, .falloff = 0.4f, .color = kBlack};
  world.camera()->setPerspective(kAngle);
  card(kWhite, {0, 0, -5})->setScale(20);
  shoot();
  for (const int y : {0, 16, 31, 32, 48, 63}) {
    const Vec3 ray = rayThrough(10, y, kAngle);
    const float step = (10 / -ray.z - fog.start) / 1000;
    float depth = 0;
    for (int i = 0; i < 1000; ++i)
      depth +=
          step * fog.density * std::exp(-fog.falloff * (ray.y * (fog.start + step * (float(i) + 0.5f)) - fog.height));
    EXPECT_TRUE(shows(picture.at(10, y), greyOf(std::exp(-depth)))) << "row " << y;
  }
}

TEST_F(Weather, FarGroundMeetsTheSkyAtTheHorizon) {
  world.camera()->setPerspective(0.1f, 1, 1e5f);
  add({world.meshes().plane({1e5f, 1e5f}), {}, world.materials().color(kRed)}, {0, -2, 0});
  atmosphere.sky.kind = SkyKind::Procedural;
  world.setSun({1, -1, 0}, kWhite);
  for (const std::optional<Color> color : {std::optional<Color>(), std::optional(kGreen)}) {
    atmosphere.fog = {.density = 0.02f, .color = color};
    shoot();
    const Pixel above = picture.at(32, 30), ground = picture.at(32, 63);
    EXPECT_TRUE(isNear(picture.at(32, 33), Vec3(above.r, above.g, above.b) / 255.0f, 0.01f));
    EXPECT_GT(above.g, 100);
    EXPECT_LT(ground.g, above.g - 40);
  }
}

TEST_F(Weather, APictureLiesTheRightWayRoundThroughAnyLensAndTurnsAnticlockwise) {
  atmosphere.sky = {.kind = SkyKind::Picture, .picture = panoramaOf(compassLight), .intensity = 0.8f};
  card(kRed, {3, 3, -50});
  shoot();
  EXPECT_TRUE(shows(at(3, 3), kRed)) << "it is behind everything";
  EXPECT_TRUE(isNear(picture.at(5, 9), 0.8f * compassLight(rayThrough(5, 9, kPi / 3)), 0.01f));

  world.camera()->setPerspective(1.5f, 0.1f, 10);
  for (const float turn : {0.0f, 1.0f}) {
    atmosphere.sky.rotation = turn;
    for (const Quat facing : {kNoRotation, yawPitchRoll(kPi), yawPitchRoll(2, 1.4f, 0.5f), yawPitchRoll(-1, -1.5f)}) {
      world.camera()->teleport(Vec3(0), facing);
      shoot();
      for (const auto& [x, y] : {std::pair(3, 7), std::pair(31, 32), std::pair(32, 32), std::pair(60, 50)}) {
        const Vec3 unturned = axisAngle(kUp, -turn) * rayThrough(x, y, 1.5f);
        EXPECT_TRUE(isNear(picture.at(x, y), 0.8f * compassLight(unturned), 0.012f));
      }
    }
  }
}

TEST_F(Weather, AnOrdinaryPictureIsReadAsSrgbAndAHiddenSkyStillLights) {
  atmosphere.sky = {.kind = SkyKind::Picture, .picture = std::make_shared<const Image>(Image{1, 1, {{188, 137, 0}}})};
  world.setSun(kForward, kBlack);
  world.setAmbient(kBlue);
  lit({.specular = 0});
  constexpr Color kSky{0.503f, 0.25f, 0};
  for (const auto& [visible, lights] : {std::pair(true, true), std::pair(false, true), std::pair(true, false)}) {
    atmosphere.sky.visible = visible;
    atmosphere.sky.lights = lights;
    shoot();
    EXPECT_TRUE(shows(at(3, 3), visible ? kSky : kBlack));
    EXPECT_TRUE(shows(at(0, 0), lights ? kSky : kBlue));
  }
}

TEST_F(Weather, TheSkyFollowsAnUpdatedPictureAndAmbientNodesAddToItsLight) {
  const ImagePtr image = world.materials().createImage({1, 1, {{255, 0, 0}}});
  atmosphere.sky = {.kind = SkyKind::Picture, .picture = image};
  world.setSun(kForward, kBlack);
  world.setAmbient(greyOf(0.5f));
  world.spawn<AmbientLight>()->setColor(kBlue);
  lit({.specular = 0});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {1, 0, 1}));
  world.materials().updateImage(image, {1, 1, {{0, 255, 0}}});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0, 1, 1}));
  EXPECT_TRUE(shows(at(3, 3), kGreen));
}

TEST_F(Weather, InAWhiteFurnaceWhiteSpheresOfEveryKindVanish) {
  atmosphere.sky = {.kind = SkyKind::Picture, .picture = panoramaOf([](Vec3) { return Vec3(0.6f); }, 8)};
  world.setSun(kForward, kBlack);
  for (const float metal : {0.0f, 0.5f, 1.0f}) {
    for (const float rough : {0.0f, 0.5f, 1.0f}) {
      add({world.meshes().sphere(1), {}, world.materials().create({.metallic = metal, .roughness = rough})},
          {5 * metal - 2.5f, 5 * rough - 2.5f, 0});
    }
  }
  shoot();
  EXPECT_EQ(engine.draw().visibleObjects, 9);
  EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](Pixel pixel) { return bool(shows(pixel, greyOf(0.6f))); }));
}

// Light that is linear in the direction reaches a matte surface with two thirds of its slope.
TEST_F(Weather, AMatteSurfaceGathersItsHalfOfTheSkyAndAMirrorShowsOnePointOfIt) {
  atmosphere.sky = {.kind = SkyKind::Picture, .picture = panoramaOf(compassLight), .visible = false};
  world.setSun(kForward, kBlack);
  const Ref<WorldObject> matte = lit({.specular = 0}, {-2, 0, 0}),
                         mirror = lit({.metallic = 1, .roughness = 0}, {2, 0, 0});
  for (const Quat turn : {kNoRotation, yawPitchRoll(0.6f), yawPitchRoll(-0.3f, -0.9f)}) {
    for (const Ref<WorldObject>& object : {matte, mirror}) object->teleport(object->position(), turn);
    shoot();
    const Vec3 normal = turn * -kForward;
    EXPECT_TRUE(isNear(at(-2, 0), 0.5f + normal / 3.0f, 0.012f));
    EXPECT_TRUE(isNear(at(2, 0), compassLight(glm::reflect(kForward, normal)), 0.012f));
  }
}

TEST_F(Weather, ARoughMetalShowsTheSkyWeightedByItsLobe) {
  const auto lightFrom = [](Vec3 direction) { return Vec3(direction.z > 0.9f ? 1 : 0); };
  atmosphere.sky = {.kind = SkyKind::Picture, .picture = panoramaOf(lightFrom), .visible = false};
  world.setSun(kForward, kBlack);
  for (const float rough : {0.36f, 0.48f, 0.6f, 0.8f, 1.0f}) {
    const Ref<WorldObject> metal = lit({.metallic = 1, .roughness = rough});
    shoot();
    float bright = 0, all = 0;
    for (int i = 0; i < 1000; ++i) {
      const float share = (float(i) + 0.5f) / 1000;  // of the facets, from the flattest
      const float cosine = std::max(2 * (1 - share) / (1 + (std::pow(rough, 4.0f) - 1) * share) - 1, 0.0f);
      all += cosine;
      bright += cosine > 0.9f ? cosine : 0;
    }
    EXPECT_TRUE(isNear(at(0, 0), Vec3(bright / all), 0.045f)) << "roughness " << rough;
    metal->destroy();
  }
}

TEST_F(Weather, TheProceduralSkyFollowsTheSunAndSendsNoTextureAsItMoves) {
  atmosphere.sky.kind = SkyKind::Procedural;
  world.camera()->setPerspective(1);
  const auto under = [&](Vec3 toSun, int x, int y) {
    world.setSun(-toSun, kWhite);
    return shoot().at(x, y);
  };
  const Pixel noon = under({0, 1, 1}, 32, 0), haze = picture.at(32, 31);
  EXPECT_GT(noon.b, 2 * noon.r);
  EXPECT_GT(haze.r, 2 * noon.r);
  EXPECT_TRUE(shows(picture.at(32, 63), atmosphere.sky.ground));

  EXPECT_TRUE(shows(under(rayThrough(50, 10, 1), 50, 10), kWhite)) << "the disc";
  EXPECT_LT(picture.at(13, 10).r, 128);
  const Pixel dusk = under({0.2f, 0.01f, -1}, 32, 30);
  EXPECT_GT(dusk.r, 2 * dusk.b);
  EXPECT_LT(under({0, -1, 0}, 32, 0).b, 8) << "night";
  world.setSun({1, -1, 0}, kWhite);
  engine.tick();
  EXPECT_LT(engine.draw().bytesSent, 2000);
}

TEST_F(Weather, TheProceduralSkyLightsSurfacesAsItIsDrawn) {
  atmosphere.sky = {.kind = SkyKind::Procedural, .intensity = 0.5f};
  world.camera()->setPerspective(0.01f);
  world.setSun({0.3f, -0.2f, -1}, kBlack);
  const auto seenAlong = [&](Vec3 direction) {
    world.camera()->teleport(Vec3(0), lookRotation(direction));
    const Pixel pixel = shoot().at(32, 32);
    return Vec3(pixel.r, pixel.g, pixel.b) / 255.0f;
  };
  const Quat turn = yawPitchRoll(0.1f, -0.15f);
  const Vec3 mirrored = seenAlong(glm::reflect(kForward, turn * -kForward));
  Vec3 gathered(0);
  constexpr int kRays = 100;  // on a golden spiral, as dense as the cosine
  for (int i = 0; i < kRays; ++i) {
    const float radius = std::sqrt((float(i) + 0.5f) / kRays), angle = 2.39996f * float(i);
    gathered +=
        seenAlong(turn * Vec3(radius * std::cos(angle), radius * std::sin(angle), std::sqrt(1 - radius * radius)));
  }

  const Ref<WorldObject> object = lit({.metallic = 1, .roughness = 0}, {0, 0, -5});
  object->setRotation(turn);
  seenAlong(kForward);
  EXPECT_TRUE(isNear(at(0, 0), mirrored, 0.015f));
  object->setMaterial(world.materials().create({.specular = 0}));
  shoot();
  EXPECT_TRUE(isNear(at(0, 0), gathered / float(kRays), 0.02f));
}

TEST_F(Weather, AUsersEffectGetsTheSameFogAndCurve) {
  const EffectPtr effect = world.effects()
                               .create("mine", R"(
    #include "atmosphere.hlsli"
    struct Out { float4 position : SV_Position; float3 world : TEXCOORD0; };
    Out vertexMain(Vertex v) { Out o = {clipPosition(worldPosition(v)), worldPosition(v)}; return o; }
    float4 pixelMain(Out o) : SV_Target { return finishLit(float4(1, 1, 1, 1), o.world); })")
                               .value();
  add({squareMesh, effect});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), kWhite));
  atmosphere = {.fog = {.density = 0.2f}};
  shoot();
  EXPECT_TRUE(shows(at(0, 0), greyOf(0.9f * std::exp(-1.0f))));
}

TEST_F(Weather, NumbersOutOfRangeAndASkyWithNoPictureDoNoHarm) {
  lit({.specular = 0});
  world.setBackground(kBlue);
  atmosphere.sky = {.kind = SkyKind::Picture, .rotation = INFINITY};
  atmosphere.fog = {.density = 1, .start = NAN, .height = -INFINITY, .falloff = 1e30f};
  shoot();
  EXPECT_TRUE(shows(at(0, 0), kWhite));
  EXPECT_TRUE(shows(at(3, 3), kBlue));
}

}  // namespace
}  // namespace tercet::test
