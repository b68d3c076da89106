#include "pictures/studio.h"
#include "programs/process.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class EffectFlags : public testing::Test {
 protected:
  EffectFlags() {
    folder_.write("square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    folder_.write(
        "lib/place.fxh",
        "float4x4 M : WorldViewProjection; float4 Place(float4 p : POSITION) : POSITION { return mul(p, M); }");
    folder_.write("paint.fx", R"(#include "place.fxh"
      float3 Paint = {BRIGHT, 0, 0}; float Clock : Time; texture Map; sampler MapAt = sampler_state { Texture = <Map>; };
      float4 Plain() : COLOR { return float4(Paint, 1); }
      float4 Mapped() : COLOR { return tex2D(MapAt, 0) * Clock; }
      technique First { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Plain(); } }
      technique Second { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Mapped(); } })");
    folder_.write("invert.fx", R"(sampler s; float4 Invert(float2 uv : TEXCOORD0) : COLOR { return 1 - tex2D(s, uv); }
      technique T { pass { PixelShader = compile ps_2_0 Invert(); } })");
  }

  Outcome attempt(const Words& flags, Words command = {"tercet", "render", "square.obj", "-o", "out.png"}) {
    command.insert(command.end(), {"--size", "32x32", "-I", "lib", "-DBRIGHT"});
    command.insert(command.end(), flags.begin(), flags.end());
    return run(folder_, command);
  }
  Image pictureOf(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return Image::load(folder_ / "out.png").value();
  }

  ScratchFolder folder_;
};

constexpr Pixel kShowcaseBackground{0x56, 0x60, 0x70};

TEST_F(EffectFlags, GiveAnEffectItsFoldersMacrosTechniqueAndValues) {
  const Image plain = pictureOf(attempt({"--effect", "paint.fx"}));
  EXPECT_TRUE(shows(plain.at(16, 16), kRed));
  EXPECT_EQ(plain.at(0, 0), kShowcaseBackground);

  ASSERT_TRUE((Image{1, 1, {{0, 255, 0}}}.savePng(folder_ / "green.png")));
  const Outcome mapped =
      attempt({"--effect", "paint.fx", "--technique", "Second", "--set", "Map=green.png", "--time", "0.5"});
  EXPECT_TRUE(shows(pictureOf(mapped).at(16, 16), {0, 0.5f, 0}));

  const Outcome viewed =
      attempt({"--effect", "paint.fx", "--set", "Paint=0, 0.5,1"},
              {"tercet", "view", "square.obj", "--headless", "--ticks", "1", "--screenshot", "out.png"});
  EXPECT_TRUE(shows(pictureOf(viewed).at(16, 16), {0, 0.5f, 1}));
}

TEST_F(EffectFlags, RunAnEffectOverTheScreenIfItPlainlyBelongsThereOrIsToldTo) {
  EXPECT_EQ(pictureOf(attempt({"--effect", "invert.fx"})).at(0, 0), (Pixel{0xa9, 0x9f, 0x8f}));
  EXPECT_EQ(pictureOf(attempt({"--effect", "invert.fx", "--effect-on", "objects"})).at(0, 0), kShowcaseBackground);
  EXPECT_TRUE(shows(pictureOf(attempt({"--effect", "paint.fx", "--effect-on", "screen"})).at(0, 0), kRed));
}

TEST_F(EffectFlags, GiveAScriptTheBackgroundThatItClearsTo) {
  folder_.write("show.fx", R"(float4 Back = {0, 0.5, 1, 0}; texture Scene : RenderColorTarget;
    sampler s = sampler_state { Texture = <Scene>; }; float4 Show(float2 uv : TEXCOORD0) : COLOR { return tex2D(s, uv); }
    technique T < string Script = "RenderColorTarget0=Scene; ClearSetColor=Back; Clear=Color; ScriptExternal=color;"; > {
      pass P < string Script = "RenderColorTarget0=; Draw=Buffer;"; > { PixelShader = compile ps_2_0 Show(); } })");
  EXPECT_TRUE(shows(pictureOf(attempt({"--effect", "show.fx"})).at(0, 0), {0, 0.5f, 1}));
}

TEST_F(EffectFlags, NameWhatIsWrongWithAValue) {
  const Outcome unknown = attempt({"--effect", "paint.fx", "--set", "Pant=1"});
  EXPECT_EQ(unknown.status, 1);
  EXPECT_THAT(unknown.err, HasSubstr("has no parameter \"Pant\""));
  EXPECT_THAT(attempt({"--effect", "paint.fx", "--set", "Paint=1,2"}).err, HasSubstr("is of type float3"));
  EXPECT_EQ(attempt({"--effect", "paint.fx", "--set", "Paint"}).status, 2);
}

TEST(Example, EffectsDrawsEachOfItsFiles) {
  const ScratchFolder folder;
  const Outcome outcome =
      run(folder, {"effects", "--headless", "--ticks", "2", "--size", "320x180", "--screenshot", "out.png"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  const Image picture = Image::load(folder / "out.png").value();
  const Patch toon(picture, [](Pixel p) { return p.r > 200 && p.g > 150 && p.b < 90; });
  const Patch bricks(picture, [](Pixel p) { return p.r > 140 && p.r > 2 * p.g + 15; });
  const Patch water(picture, [](Pixel p) { return p.b > p.r + 50 && p.g > p.b - 45 && p.r < 60; });
  EXPECT_GT(toon.pixels, 500);
  EXPECT_LT(toon.x, 110);
  EXPECT_GT(Patch(picture, [](Pixel p) { return p.r < 30 && p.g < 15 && p.b < 35; }).pixels, 50) << "outline";
  EXPECT_GT(bricks.pixels, 300);
  EXPECT_NEAR(bricks.x, 155, 15);
  EXPECT_GT(water.pixels, 8000);
  EXPECT_GT(water.y, 110);
  EXPECT_EQ(Patch(picture, [](Pixel p) { return p.r > 150 && p.b > 150 && p.g < 50; }).pixels, 0) << "placeholders";
}

}  // namespace
}  // namespace tercet::test
