#include "screen/screen_studio.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using Screen = ScreenStudio;

const std::string kTurnChannels = "tex2D(picture, uv).brga";

TEST_F(Screen, AnEffectThatPassesThePictureOnChangesNoByte) {
  world.graphics().gamma = true;
  world.graphics().antialiasing = Antialiasing::On;
  card({0.1f, 0.4f, 0.7f}, {1, -1, 0})->setRotation(glm::angleAxis(0.3f, kForward));
  const Image plain = shoot();
  EXPECT_EQ(shootWith({{effect(pixelEffect("tex2D(picture, uv)"))}}).pixels, plain.pixels);

  shootWith({{effect(pixelEffect("1 - tex2D(picture, uv)"))}});
  EXPECT_EQ(picture.at(40, 40).g, 255 - plain.at(40, 40).g) << "it works on the bytes, as in Direct3D 9";
}

TEST_F(Screen, CoordinatesStartAtTheTopLeftAndAreClamped) {
  shootWith({{effect(pixelEffect("float4(uv, tex2D(picture, uv + float2(1, 0)).r, 1)"))}});
  EXPECT_TRUE(shows(picture.at(16, 16), {16.5f / 64, 16.5f / 64, 0}));
  EXPECT_TRUE(shows(picture.at(63, 0), {63.5f / 64, 0.5f / 64, 0}));
}

TEST_F(Screen, EffectsRunInOrderWithTheirParametersAndCostNothingOnceRemoved) {
  shoot();
  const std::size_t draws = engine.draw().draws;
  const EffectPtr turn = effect(pixelEffect(kTurnChannels));
  const EffectPtr tint =
      effect(pixelEffect("tex2D(picture, uv) * Tint", "sampler picture; float4 Tint = {1, 0.5, 1, 1};"));
  shootWith({{turn}, {tint}});
  EXPECT_TRUE(shows(at(-2, 2), {0, 0.5f, 0}));
  shootWith({{tint, {{"Tint", Vec4(0.25f)}}}, {turn}, {turn}});
  EXPECT_TRUE(shows(at(-2, 2), {0, 0, 0.25f}));
  EXPECT_EQ(engine.draw().draws, draws + 3);
  shootWith({});
  EXPECT_EQ(count(kRed), kCardPixels);
  EXPECT_EQ(engine.draw().draws, draws);
}

TEST_F(Screen, EachPassReadsWhatTheLastHasLeftAndMayBlend) {
  shootWith({{effect(R"(
    sampler picture;
    float4 Turn(float2 uv : TEXCOORD0) : COLOR { return tex2D(picture, uv).brga; }
    technique T {
      pass { PixelShader = compile ps_2_0 Turn(); }
      pass { AlphaBlendEnable = true; SrcBlend = One; DestBlend = One; PixelShader = compile ps_2_0 Turn(); }
    })")}});
  EXPECT_EQ(count({0, 1, 1}), kCardPixels);
}

TEST_F(Screen, RegisterZeroGetsThePictureAndABaseSamplerTheSceneBeforeAnyEffect) {
  const EffectPtr mix =
      effect(pixelEffect("tex2D(Base, uv) / 2 + tex2D(Bloom, uv) * tex2D(Mask, uv)",
                         "sampler Mask : register(s2); sampler Base : register(s1); sampler Bloom : register(s0);"));
  const ImagePtr quarter = world.materials().createImage({1, 1, {{64, 64, 64}}});
  shootWith({{effect(pixelEffect(kTurnChannels))}, {mix, {{"Mask", quarter}}}});
  EXPECT_TRUE(shows(at(-2, 2), {0.5f, 0.25f, 0}));
  world.materials().updateImage(quarter, {1, 1, {{255, 255, 255}}});
  shoot();
  EXPECT_TRUE(shows(at(-2, 2), {0.5f, 1, 0}));
}

TEST_F(Screen, AModelFourEffectMayBringItsOwnVertexShader) {
  shootWith({{effect(R"(
    Texture2D Input; SamplerState Smooth; float4x4 WorldViewProjection;
    float4 Place(float4 p : POSITION, inout float2 uv : TEXCOORD0) : SV_Position { return mul(p, WorldViewProjection); }
    float4 Flip(float4 p : SV_Position, float2 uv : TEXCOORD0) : SV_Target { return Input.Sample(Smooth, 1 - uv); }
    technique11 T { pass { SetVertexShader(CompileShader(vs_5_0, Place())); SetPixelShader(CompileShader(ps_5_0, Flip())); } })")}});
  EXPECT_EQ(count(kRed), kCardPixels);
  EXPECT_TRUE(shows(at(2, -2), kRed));
}

TEST_F(Screen, EachCameraHasItsOwnWithinItsViewportOrImage) {
  const EffectPtr turn = effect(pixelEffect(kTurnChannels));
  const auto addCamera = [&](int turns) {
    const Ref<Camera> camera = world.spawn<Camera>();
    camera->setOrthographic(1);
    camera->setPosition({-2, 2, 5});
    camera->setScreenEffects(std::vector<ScreenEffect>(static_cast<std::size_t>(turns), {turn}));
    world.addCamera(camera);
    return camera;
  };
  addCamera(1)->setViewport({{0.75f, 0.5f}, {0.25f, 0.5f}});
  const ImagePtr image = addCamera(2)->drawToImage(8, 8);
  add({squareMesh, nullptr, world.materials().create({.unlit = true, .colorMap = {image}})}, {-2, -2, 0});
  shoot();
  EXPECT_EQ(count(kRed), kCardPixels);
  EXPECT_EQ(count(kGreen), 16 * 32);
  EXPECT_EQ(count(kBlue), kCardPixels);
}

TEST_F(Screen, AGamesSemanticReachesIt) {
  float level = 0.25f;
  world.effects().defineSemantic("Level", [&] { return level; });
  shootWith({{effect(pixelEffect("Grey", "float Grey : Level;"))}});
  EXPECT_TRUE(shows(at(0, 0), {0.25f, 0.25f, 0.25f}));
  level = 1;
  shoot();
  EXPECT_EQ(count(kWhite), kAllPixels);
}

TEST_F(Screen, AMissingFileLeavesThePictureAlone) {
  const ScratchFolder folder;
  testing::internal::CaptureStderr();
  shootWith({{world.effects().load((folder / "absent.fx").string())}});
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("absent.fx"));
  EXPECT_EQ(count(kRed), kCardPixels);
  EXPECT_EQ(count(kBlack), kAllPixels - kCardPixels);
}

}  // namespace
}  // namespace tercet::test
