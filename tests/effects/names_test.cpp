// What sets each variable, with no drawing.
#include <sstream>

#include "effects/effect_studio.h"

namespace tercet::test {
namespace {

class Names : public testing::Test {
 protected:
  // Each line of `declarations` is one variable, and a comment with what it is bound to.
  void expectBindings(const std::string& declarations, const EffectOptions& options = {}) {
    const Result<EffectPtr> effect = world.effects().create("names.fx", flatEffect(declarations + "\n", "1"), options);
    ASSERT_TRUE(effect) << effect.error().message();
    std::istringstream lines(declarations);
    auto parameter = effect.value()->parameters().begin();
    for (std::string line; std::getline(lines, line);) {
      if (const std::size_t comment = line.find("// "); comment != std::string::npos) {
        EXPECT_EQ(parameter->boundTo.empty() ? "none" : parameter->boundTo, line.substr(comment + 3)) << line;
        ++parameter;
      }
    }
  }

  Engine engine = Engine::create({.backend = Backend::Null}).value();
  World& world = engine.world();
};

TEST_F(Names, OfMatricesFollowManyHabits) {
  expectBindings(R"(
    float4x4 gWVP;                       // WorldViewProjection
    float4x4 matWorldViewProj;           // WorldViewProjection
    float4x4 WorldViewProjection;        // WorldViewProjection
    float4x4 g_f4x4WorldViewProjection;  // WorldViewProjection
    float4x4 u_mvp;                      // WorldViewProjection
    float4x4 g_mInvWorldViewProjection;  // WorldViewProjectionInverse
    float4x4 gWorldInvTranspose;         // WorldInverseTranspose
    float4x4 gWorldITXf;                 // WorldInverseTranspose
    float3x3 normalMatrix;               // WorldInverseTranspose
    float4x4 gViewIXf;                   // ViewInverse
    float4x4 modelViewMatrix;            // WorldView
    float4x4 m_matWorld;                 // World
    float4x4 xProjection;                // Projection
    float4x4 worldTransform;             // World
    float4x4 g_mViewProj;                // ViewProjection
    float4x4 a : VIEWINV;                // ViewInverse
    float4x3 Bones[72];                  // Bones
    float4x4 gBoneTransforms[96];        // Bones
    float4x3 b[26] : WORLDMATRIXARRAY;   // WorldMatrixArray
    float4x4 gTexTransform;              // none
    float4x4 g_mLightViewProj;           // none
    float4x4 gWorldViewProjTex;          // none
    float4x4 g_mWorldPrev;               // none
    float4 World;                        // none
  )");
}

TEST_F(Names, OfVectorsAndTexturesDoToo) {
  expectBindings(R"(
    float3 gEyePosW;                     // CameraPosition
    float4 worldCameraPosition;          // CameraPosition
    float g_fTime;                       // Time
    float t : Time0_X;                   // Time
    float g_fElapsedTime;                // ElapsedTime
    float2 size : ViewportPixelSize;     // ViewportSize
    float4 g_MaterialDiffuseColor;       // MaterialDiffuse
    float4 g_MaterialAmbientColor;       // MaterialAmbient
    float3 surface : DIFFUSE = 0.5;      // MaterialDiffuse
    float3 DiffuseColor = 0.5;           // none
    float3 ambi : AMBIENT;               // AmbientLight
    float3 g_LightDir;                   // DirectionToLight
    float3 vLightDir = {1, 1, 0};        // DirectionToLight
    float3 lightVec = {1, -1, 0};        // LightDirection
    float3 DirLight1Direction;           // LightDirection1
    float3 lamp : POSITION <string Object = "PointLight2";>;  // LightPosition2
    float3 glow : SPECULAR <string Object = "Light0";>;       // LightColor
    float3 offset : POSITION;            // none
    float gTimeScale;                    // none
    texture g_MeshTexture;               // DiffuseMap
    texture diffuseMap_Tex;              // DiffuseMap
    texture relief : NORMAL;             // NormalMap
    texture gShadowMap;                  // none
    sampler first : register(s0);        // DiffuseMap
  )");
}

TEST_F(Names, OfALightsDirectionFollowItsUseAndNotComments) {
  const auto boundTo = [&](const std::string& code) -> std::string {
    const Result<EffectPtr> effect = world.effects().create("names.fx", flatEffect("float3 lightDir;\n" + code, "1"));
    return effect ? effect.value()->parameter("lightDir")->boundTo : effect.error().message();
  };
  EXPECT_EQ(boundTo("// or else -lightDir"), "DirectionToLight");
  EXPECT_EQ(boundTo("/* return -normalize(lightDir); */"), "DirectionToLight");
  EXPECT_EQ(boundTo("float3 back() { return -lightDir; }"), "LightDirection");
  EXPECT_EQ(boundTo("float3 back() { return - /* to the light */ lightDir; }"), "LightDirection");
  EXPECT_EQ(boundTo("string folder = \"a//b\"; float3 back() { return -lightDir; }"), "LightDirection");
}

TEST_F(Names, GiveWayToTheOptionsEitherWay) {
  expectBindings(R"(
    float4x4 gWorld;      // none
    float4x4 v : VIEW;    // none
    float4x4 shadowOf;    // WorldView
    float phase : TIME;   // ElapsedTime
  )",
                 {.bindings = {{"gWorld", ""}, {"v", ""}, {"shadowOf", "worldview"}, {"phase", "ElapsedTime"}}});
}

TEST_F(Names, ThatTheOptionsGetWrongAreWarnedOf) {
  testing::internal::CaptureStderr();
  const EffectPtr effect =
      world.effects()
          .create("names.fx", flatEffect("float a;", "a"), {.bindings = {{"a", "World"}, {"b", "Time"}}})
          .value();
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(testing::HasSubstr(R"("a" (float) is not bound: no semantic "World" suits it)"),
                             testing::HasSubstr(R"(has no parameter "b" to bind)")));
  EXPECT_EQ(effect->warnings().size(), 2U);
}

TEST_F(Names, AnEffectDescribesItsParameters) {
  const EffectPtr effect = world.effects()
                               .create("names.fx", flatEffect(R"(
    float gloss <string UIName = "Gloss"; float UIMax = 8;> = 2.5;
    struct Lamp { float3 tint; int2 cells[2]; };
    Lamp lamps[2];
    float4x4 gTexTransform;
    float4x4 gWorld;)",
                                                              "gloss"))
                               .value();
  const EffectParameter& gloss = *effect->parameter("gloss");
  EXPECT_EQ(gloss.defaultValue, ParameterValue(2.5f));
  EXPECT_EQ(gloss.annotation("uiname")->text, "Gloss");
  EXPECT_EQ(gloss.annotation("UIMax")->numbers, std::vector<double>{8});
  EXPECT_EQ(gloss.binding, Binding::None);
  EXPECT_EQ(effect->parameter("lamps[1].cells")->type.name(), "int2[2]");
  EXPECT_EQ(effect->parameter("gTexTransform")->defaultValue, ParameterValue(Mat4(1)));
  EXPECT_EQ(effect->parameter("gWorld")->binding, Binding::Name);
  EXPECT_EQ(effect->parameter("worldviewprojection"), effect->parameter("placing"));
  EXPECT_EQ(effect->parameter("placing")->binding, Binding::Semantic);
  EXPECT_EQ(effect->parameter("missing"), nullptr);
}

}  // namespace
}  // namespace tercet::test
