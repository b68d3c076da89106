#include <cmath>

#include "pictures/studio.h"

namespace tercet::test {
namespace {

struct Materials : testing::Test, Studio {
  Ref<WorldObject> show(Material material, Vec3 position = Vec3(0)) {
    return add({squareMesh, {}, world.materials().create(std::move(material))}, position);
  }
  static TextureMap plain(Pixel pixel) { return {std::make_shared<const Image>(Image{1, 1, {pixel}})}; }

  // Black and white bands that run down the image.
  static ImagePtr bands(int size, int width) {
    Image image{size, size};
    for (int i = 0; i < size * size; ++i) image.pixels.push_back(i / width % 2 ? Pixel{255, 255, 255} : Pixel{});
    return std::make_shared<const Image>(std::move(image));
  }
};

// The specular term in the appendix of glTF 2.0, times the cosine, for a light that makes a matte white surface 1.
double gltfHighlight(Vec3 normal, Vec3 toLight, Vec3 toEye, double roughness, double f0) {
  const Vec3 halfway = glm::normalize(toLight + toEye);
  const double a2 = std::pow(roughness, 4), nl = glm::dot(normal, toLight), nv = glm::dot(normal, toEye);
  const double d = a2 / std::pow(std::pow(glm::dot(normal, halfway), 2) * (a2 - 1) + 1, 2);
  const auto lambda = [&](double cosine) { return (std::sqrt(1 + a2 * (1 / (cosine * cosine) - 1)) - 1) / 2; };
  const double g = 1 / (1 + lambda(nl) + lambda(nv));
  return d * g * (f0 + (1 - f0) * std::pow(1 - glm::dot(toEye, halfway), 5)) / (4 * nv);
}

TEST_F(Materials, ABlackSurfacesHighlightIsGltfs) {
  struct Case {
    float roughness, turn, sun, light;
  };
  for (const Case c : {Case{0.3f, 0, 0, 0.5f}, Case{0.3f, 0, 0.2f, 2}, Case{0.7f, 0.5f, 0.3f, 20},
                       Case{0.5f, 1.2f, 2.4f, 0.5f}, Case{1, 1.2f, 2.5f, 8}}) {
    const Ref<WorldObject> object = show({.color = kBlack, .roughness = c.roughness});
    object->rotate(kUp, c.turn);
    const Vec3 toSun = axisAngle(kUp, c.sun) * -kForward;
    world.setSun(-toSun, {c.light, c.light, c.light});
    shoot();
    const double wanted =
        255 * c.light * gltfHighlight(object->rotation() * -kForward, toSun, -kForward, c.roughness, 0.04);
    EXPECT_NEAR(at(0, 0).r, wanted, 1.5 + 0.03 * wanted) << "roughness " << c.roughness;
    EXPECT_THAT(wanted, testing::AllOf(testing::Gt(40), testing::Lt(240)));
    object->destroy();
  }
}

// Head on, a wholly rough metal loses ln 2 of the light in one bounce, and sends a quarter straight back.
TEST_F(Materials, ARoughMetalKeepsTheLightThatBouncesBetweenItsFacets) {
  show({.color = {1, 0, 0}, .metallic = 1, .roughness = 1});
  shoot();
  EXPECT_NEAR(at(0, 0).r, 255 * 0.25 / (1 - std::log(2.0)), 5);
  EXPECT_EQ(at(0, 0).g, 0);
}

TEST_F(Materials, UnderAmbientLightAloneAMetalHasItsColourAndIsBrighterAbove) {
  add({world.meshes().sphere(3), {}, world.materials().create({.color = {1, 0.5f, 0}, .metallic = 1, .roughness = 0})});
  world.setSun(kForward, kBlack);
  world.setAmbient({0.5f, 0.5f, 0.5f});
  shoot();
  EXPECT_NEAR(at(0, 0).r, 127, 6);
  EXPECT_NEAR(at(0, 0).g, 64, 4);
  EXPECT_GT(at(0, 1.5f).r, at(0, -1.5f).r + 80);
}

TEST_F(Materials, ColourAndEmissiveMapsAreSrgbAndTheOthersLinear) {
  constexpr float kAsSrgb = 0.2159f, kAsLinear = 128 / 255.0f;
  const TextureMap middle = plain({128, 128, 128});
  show({.specular = 0, .colorMap = middle}, {-3, 2, 0});
  show({.color = kBlack, .specular = 0, .emissive = {1, 2, 0}, .emissiveMap = middle}, {0, 2, 0});
  show({.specular = 0, .occlusionMap = middle, .occlusionStrength = 0.8f}, {3, 2, 0});
  show({.color = {0.2f, 0.1f, 0}, .metallic = 1, .roughness = 1, .metalRoughMap = plain({0, 128, 64})}, {-3, -2, 0});
  show({.color = {0.2f, 0.1f, 0}, .metallic = 64 / 255.0f, .roughness = kAsLinear}, {0, -2, 0});
  world.setSun(kForward, {0.5f, 0.5f, 0.5f});
  world.setAmbient({0.5f, 0.5f, 0.5f});
  shoot();
  EXPECT_TRUE(shows(at(-3, 2), {kAsSrgb, kAsSrgb, kAsSrgb}));
  EXPECT_TRUE(shows(at(0, 2), {kAsSrgb, 2 * kAsSrgb, 0}));
  const float occluded = 0.5f + 0.5f * (0.2f + 0.8f * kAsLinear);
  EXPECT_TRUE(shows(at(3, 2), {occluded, occluded, occluded})) << "the sun is not occluded";
  EXPECT_EQ(at(-3, -2), at(0, -2));
}

TEST_F(Materials, AlphaIsCoverageSoAHighlightBrighterThanWhiteShowsOnGlass) {
  world.setBackground(kBlue);
  const auto glass = [&](float alpha, Color light, float x) {
    show({.color = {0, 0, 0, alpha}, .specular = 0, .emissive = light, .alphaMode = AlphaMode::Blend}, {x, 0, 0});
  };
  glass(0.25f, {0.8f, 0, 0}, -3);
  glass(0.1f, {8, 0, 0}, 0);
  glass(0, {8, 0, 0}, 3);
  shoot();
  EXPECT_TRUE(shows(at(-3, 0), {0.2f, 0, 0.75f}));
  EXPECT_NEAR(at(0, 0).r, 0.8 * 255, 1.5);
  EXPECT_TRUE(shows(at(3, 0), kBlue));
}

TEST_F(Materials, MipmapsAverageInLinearLight) {
  const ImagePtr fine = bands(64, 1);
  show({.unlit = true, .colorMap = {fine}}, {-2, 0, 0});
  show({.unlit = true, .colorMap = {.image = fine, .sampling = {.mipmaps = false}, .offset = {0.5f / 64, 0}}},
       {2, 0, 0});
  shoot();
  EXPECT_NEAR(at(-2, 0).r, 127.5, 3);
  EXPECT_THAT(at(2, 0).r, testing::AnyOf(0, 255));
}

TEST_F(Materials, AnisotropyKeepsDetailAcrossASlantedSurface) {
  const Ref<WorldObject> slanted = show({.unlit = true, .colorMap = {bands(64, 4)}});
  slanted->setScale({4, 0.5f, 1});
  const auto contrastWith = [&](int anisotropy) {
    world.graphics().anisotropy = anisotropy;
    shoot();
    return picture.at(30, 32).r - picture.at(34, 32).r;
  };
  EXPECT_NEAR(contrastWith(1), 0, 5);
  EXPECT_GT(contrastWith(16), 150);
}

TEST_F(Materials, AnEdgeThatHalvesAPixelIsHalfAsBrightHoweverBrightTheLight) {
  world.graphics().antialiasing = Antialiasing::On;
  world.atmosphere().toneMapping = ToneMapping::Neutral;
  show({.emissive = {100, 100, 100}}, {1 / 16.0f, 0, 0});
  shoot();
  EXPECT_TRUE(shows(picture.at(39, 32), kWhite));
  EXPECT_TRUE(shows(picture.at(40, 32), {0.5f, 0.5f, 0.5f}));
  EXPECT_TRUE(shows(picture.at(41, 32), kBlack));
}

}  // namespace
}  // namespace tercet::test
