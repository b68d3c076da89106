#include <fmt/core.h>

#include "screen/screen_studio.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class ScreenScript : public ScreenStudio {
 protected:
  struct Pass {
    std::string script, result;
  };

  // The passes are P0, P1 and so on. `sceneAt`, `aAt` and `bAt` read the targets Scene, A and B. As FX Composer's
  // effects do, the vertex shader adds half a texel.
  EffectPtr scripted(const std::string& script, const std::vector<Pass>& passes,
                     const std::string& annotationsOfA = "") {
    std::string text = fmt::format("texture A : RENDERCOLORTARGET < {} >;", annotationsOfA) + R"(
      texture B : RENDERCOLORTARGET; texture Scene : RENDERCOLORTARGET;
      sampler sceneAt = sampler_state { Texture = <Scene>; MinFilter = Linear; MagFilter = Linear; };
      sampler aAt = sampler_state { Texture = <A>; MinFilter = Point; MagFilter = Point; MipFilter = Point; };
      sampler bAt = sampler_state { Texture = <B>; };
      float4 Nothing = 0; float4 Blue = {0, 0, 1, 1}; int Count = 2; float2 Size : VIEWPORTPIXELSIZE;
      float4 Place(float3 p : POSITION, inout float2 uv : TEXCOORD0) : POSITION { uv += 0.5 / Size; return float4(p, 1); })";
    std::string technique = fmt::format(R"(technique T < string Script = "{}"; > {{)", script);
    for (std::size_t i = 0; i < passes.size(); ++i) {
      text += fmt::format("float4 Shade{}(float2 uv : TEXCOORD0) : COLOR {{ return {}; }}", i, passes[i].result);
      technique += fmt::format(R"(pass P{0} < string Script = "{1}"; > {{
        VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade{0}(); }})",
                               i, passes[i].script);
    }
    return effect(text + technique + "}");
  }

  std::string warningOf(const ScreenEffect& bad) {
    testing::internal::CaptureStderr();
    shootWith({bad});
    shoot();
    EXPECT_EQ(count(kRed), kCardPixels);
    return testing::internal::GetCapturedStderr();
  }
};

const std::string kCaptureScene = "RenderColorTarget0=Scene; ScriptExternal=color;";
const std::string kIntoA = "RenderColorTarget0=A; Draw=Buffer;", kIntoB = "RenderColorTarget=B;Draw=buffer";
const std::string kIntoPicture = "RenderColorTarget0=; Draw=Buffer;";

TEST_F(ScreenScript, PassesRunInTheScriptsOrderAndStaySharp) {
  shootWith({{scripted(kCaptureScene + "Pass=P1; Pass=P0;",
                       {{"RenderColorTarget0=; ScriptExternal=color; Draw=Buffer;", "tex2D(aAt, uv).brga"},
                        {kIntoA, "tex2D(sceneAt, uv).brga"},
                        {kIntoPicture, "1"}})}});
  EXPECT_EQ(count(kBlue), kCardPixels);
  EXPECT_EQ(count(kBlack), kAllPixels - kCardPixels);
  EXPECT_TRUE(shows(at(-2, 2), kBlue));
}

TEST_F(ScreenScript, ATargetHasTheSizeFormatAndLevelsOfItsAnnotations) {
  const auto stored = [&](const std::string& annotations, const std::string& read = "tex2D(aAt, uv)") {
    shootWith({{scripted("", {{kIntoA, "float4(uv, 2, 1)"}, {kIntoPicture, read + " * float4(1, 1, 0.5, 1)"}},
                         annotations)}});
    return picture.at(0, 0);
  };
  EXPECT_TRUE(shows(stored(""), {0.5f / 64, 0.5f / 64, 0.5f}));
  EXPECT_TRUE(shows(stored(R"(float2 ViewPortRatio = {0.125, 0.0625}; string Format = "A16B16G16R16F";)"),
                    {0.0625f, 0.125f, 1}));
  EXPECT_TRUE(shows(stored(R"(float2 Dimensions = {1, 2}; string Format = "A32B32G32R32F";)"), {0.5f, 0.25f, 1}));
  EXPECT_TRUE(shows(stored("int MipLevels = 0;", "tex2Dlod(aAt, float4(uv, 0, 6))"), {0.5f, 0.5f, 0.5f}));
}

TEST_F(ScreenScript, ClearingToNothingMakesAlphaSayWhereObjectsAre) {
  world.graphics().antialiasing = Antialiasing::On;
  shootWith(
      {{scripted("RenderColorTarget0=Scene; ClearSetColor=Nothing; Clear=Color; Clear=Depth; ScriptExternal=color;",
                 {{kIntoPicture, "lerp(Blue, tex2D(sceneAt, uv), tex2D(sceneAt, uv).a)"}})}});
  EXPECT_EQ(count(kRed), kCardPixels);
  EXPECT_EQ(count(kBlue), kAllPixels - kCardPixels);
}

TEST_F(ScreenScript, WhatComesBeforeTheSceneIsItsBackdrop) {
  world.atmosphere().sky.kind = SkyKind::Procedural;
  shootWith({{scripted("Clear=Depth; Pass=P0; ScriptExternal=Scene;", {{"Draw=Buffer;", "Blue"}})}});
  EXPECT_EQ(count(kRed), kCardPixels);
  EXPECT_EQ(count(kBlue), kAllPixels - kCardPixels);
}

TEST_F(ScreenScript, LoopsRepeatAndTargetsLastAcrossFramesAndParameters) {
  const EffectPtr counter =
      scripted("LoopByCount=Count; Pass=P0; Pass=P1; LoopEnd=; Pass=P2;",
               {{kIntoA, "tex2D(bAt, uv) + 10.0 / 255"}, {kIntoB, "tex2D(aAt, uv)"}, {kIntoPicture, "tex2D(bAt, uv)"}});
  EXPECT_EQ(shootWith({{counter}}).at(9, 9).r, 20);
  EXPECT_EQ(shoot().at(9, 9).r, 40);
  EXPECT_EQ(shootWith({{counter, {{"Count", 3}}}}).at(9, 9).r, 70);
  shootWith({});
  EXPECT_EQ(shootWith({{counter}}).at(9, 9).r, 20);
  EXPECT_THAT(warningOf({counter, {{"Count", 1000000}}}), HasSubstr("the limit is 256"));
}

TEST_F(ScreenScript, AFileWithAPassForObjectsAndOneForTheScreenGoesOnBoth) {
  const EffectPtr both = effect(R"(
    float4x4 M : WorldViewProjection; texture Scene : RenderColorTarget; sampler at = sampler_state { Texture = (Scene); };
    float4 Place(float4 p : POSITION) : POSITION { return mul(p, M); }
    float4 Green() : COLOR { return float4(0, 1, 0, 1); }
    void Cover(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) {}
    float4 Turn(float2 uv : TEXCOORD0) : COLOR { return tex2D(at, uv).brga; }
    technique T {
      pass Model < string Script = "RenderColorTarget0 = Scene; ClearColor = (0, 0, 0, 255); ClearDepth = 1.0;"; > {
        VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Green();
      }
      pass Quad { VertexShader = compile vs_2_0 Cover(); PixelShader = compile ps_2_0 Turn(); }
    })");
  add({squareMesh, both}, {2, -2, 0});
  shootWith({{both}});
  EXPECT_EQ(count(kBlue), kCardPixels);
  EXPECT_EQ(count(kGreen), kCardPixels);
  EXPECT_EQ(count(kBlack), kAllPixels - 2 * kCardPixels);
}

TEST_F(ScreenScript, WhatCannotBeRunIsNamedOnceAndLeftOut) {
  const auto warning = [&](const std::string& script, const std::string& ofPass = "Draw=Buffer") {
    return warningOf({scripted(script, {{kIntoPicture, "1"}, {ofPass, "1"}})});
  };
  EXPECT_THAT(warning("Pass=P7;"),
              testing::MatchesRegex("warning: test.fx:[0-9]+[^\n]*\"P7\", which is not a pass[^\n]*\n"));
  EXPECT_THAT(warning("RenderColorTarget0=Blue;"), HasSubstr("\"Blue\", which is not a texture"));
  EXPECT_THAT(warning("RenderColorTarget1=A;"), HasSubstr("rendercolortarget1=A\", which is not supported"));
  EXPECT_THAT(warning(kCaptureScene, "Draw=Geometry;"), HasSubstr("objects a second time"));
}

}  // namespace
}  // namespace tercet::test
