#include "custom_light/tube_light.h"
#include "lights/dark_room.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

// Emits whatever it is given.
class AnyLight : public Light {
 public:
  explicit AnyLight(const Emission& given) : given_(given) {}

 protected:
  Emission emission() const override { return given_; }

 private:
  Emission given_;
};

class Extending : public testing::Test, public DarkRoom {
 protected:
  std::string warningsFor(std::string_view function, std::string_view hlsl) {
    testing::internal::CaptureStderr();
    for (int i = 0; i < 2; ++i) {
      const Ref<AnyLight> light = world.spawn<AnyLight>("", Emission{.function = function, .hlsl = hlsl});
      light->setPosition({kHalfPixel, -kHalfPixel, 1});
      shoot();
      light->destroy();
    }
    return testing::internal::GetCapturedStderr();
  }
};

TEST_F(Extending, ATubeLightsTheWallAlongItsLengthBesideAPoint) {
  const Ref<TubeLight> tube = lamp<TubeLight>(0, 0, 1);
  tube->setRotation(lookRotation(kRight));
  tube->setLength(4);
  tube->setColor(kRed);
  lamp(0, 0, 2)->setColor(kBlue);
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {falloff(1, 7), 0, falloff(2, 16)}));
  EXPECT_GT(at(2, 0).r, 245);
  EXPECT_LT(at(0, 2).r, 30);

  tube->setLength(0);
  shoot();
  EXPECT_LT(at(2, 0).r, 30);
}

TEST_F(Extending, AFunctionGetsItsValuesAndReachesAsItsKindDoes) {
  constexpr std::string_view kBoth = R"(
    float3 first(Surface s, LightData light) { return light.values[0].rgb * light.color; }
    float3 second(Surface s, LightData light) { return light.values[1].rgb * light.up.y; })";
  const std::array<Vec4, 2> values{Vec4(0.5f, 0, 0, 0), Vec4(0, 1, 0, 0)};
  world.spawn<AnyLight>(
      "", Emission{.kind = Emission::Kind::Ambient, .function = "first", .hlsl = kBoth, .values = values});
  const Emission cone{
      .kind = Emission::Kind::Spot, .range = 100, .function = "second", .hlsl = kBoth, .values = values};
  world.spawn<AnyLight>("", cone)->setPosition({kHalfPixel, -kHalfPixel, 1});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.5f, 1, 0}));
  EXPECT_TRUE(shows(at(3, 0), {0.5f, 0, 0}));
}

TEST_F(Extending, AMistakeInTheHlslIsNamedOnceAndShowsAsMagenta) {
  const std::string said = warningsFor("glow", "float3 glow(Surface s, LightData light) {\n  return brihgt;\n}");
  EXPECT_THAT(said, testing::StartsWith(R"(warning: light function "glow":2:10: "brihgt")"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 1);
  EXPECT_TRUE(shows(at(0, 0), {1, 0, 1}));

  constexpr std::string_view kGood = "float3 glow(Surface s, LightData light) { return float3(0, 1, 0); } // end";
  EXPECT_THAT(warningsFor("glwo", kGood), HasSubstr("must define float3 glwo(Surface s, LightData light)"));
  EXPECT_THAT(warningsFor("", kGood), HasSubstr("must be the name of a function"));
  EXPECT_THAT(warningsFor("glow", "float3 glow(Surface s, LightData light) { return 1;"), HasSubstr("\"glow\""));
  EXPECT_THAT(warningsFor("glow", "float3 glow(Surface s, LightData l) { return noise(1); }"),
              HasSubstr("noise() is not"));
  EXPECT_EQ(warningsFor("glow", kGood), "");
  EXPECT_TRUE(shows(at(0, 0), kGreen));
  EXPECT_THAT(warningsFor("glow", "float3 glow(Surface s, LightData light) { return 1; }"), HasSubstr("clashes"));
  EXPECT_TRUE(shows(at(0, 0), {1, 0, 1}));
}

TEST_F(Extending, AShaftFadesAlongItsLengthAndFollowsItsLight) {
  wall->destroy();
  const Ref<VolumetricLight> light = lamp<VolumetricLight>(0, 2, 0);
  light->setRotation(lookRotation(-kUp));
  light->setShaftLength(4);
  light->setHaze(0.25f);
  light->setColor(kGreen);
  shoot();
  EXPECT_TRUE(shows(at(0, 1), {0, 2 * 0.25f * 0.75f, 0}));
  EXPECT_TRUE(shows(at(0, -1), {0, 2 * 0.25f * 0.25f, 0}));
  EXPECT_TRUE(shows(at(1, 1), kBlack));
  EXPECT_EQ(engine.draw().triangles, 8u);

  ASSERT_TRUE(world.send(light, "SetColor", kRed));
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.25f, 0, 0}));
  light->turnOff();
  shoot();
  EXPECT_EQ(count(kBlack), kAllPixels);

  for (int i = 0; i < 20; ++i) lamp<VolumetricLight>(0, 0, 0);
  shoot();
  EXPECT_EQ(engine.draw().draws, 1u);
}

TEST(LightsInLevels, AreSavedAndLoadedWithNothingDoubled) {
  const ScratchFolder folder;
  folder.write("first.json", R"({"version": 1, "objects": [
    {"class": "geometry", "mesh": {"box": [20, 20, 1]}, "position": [0, 0, -2]},
    {"class": "ambient_light", "properties": {"intensity": 0.02}},
    {"class": "directional_light", "properties": {"intensity": 0.1, "shadows": true, "shadowDistance": 20}},
    {"class": "point_light", "position": [2, 2, -1], "properties": {"color": "#ff0000", "range": 3}},
    {"class": "spot_light", "position": [-2, -2, 0], "properties": {"innerAngle": 10, "outerAngle": 90}},
    {"class": "tube_light", "position": [2, -2, 0], "properties": {"length": 0.5}},
    {"class": "volumetric_light", "properties": {"color": "#00ff00", "haze": 0.5, "shaftWidth": 3}},
    {"class": "volumetric_light", "position": [-2, 2, 0], "properties": {"on": false}}]})");
  const auto reload = [&](const char* from, const char* to) {
    Engine engine = Engine::create({.width = 32, .height = 32, .assetRoot = folder.path(), .headless = true}).value();
    const auto loaded = loadLevel(engine.world(), from);
    EXPECT_TRUE(loaded) << loaded.error().message();
    engine.tick();
    EXPECT_EQ(engine.draw().visibleLights, 6u);
    EXPECT_EQ(engine.draw().visibleObjects, 2u);
    EXPECT_EQ(engine.world().objectCount(), 12u);
    EXPECT_TRUE(saveLevel(engine.world(), to));
    return engine.capture();
  };
  testing::internal::CaptureStderr();
  const Image first = reload("first.json", "second.json");
  EXPECT_EQ(largestDifference(reload("second.json", "third.json"), first), 0);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(contentsOf(folder / "second.json"), contentsOf(folder / "third.json"));
  EXPECT_THAT(contentsOf(folder / "second.json"), testing::Not(HasSubstr("positions")));
}

}  // namespace
}  // namespace tercet::test
